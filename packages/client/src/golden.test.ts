import { GAME_SPECS } from '@fairground/protocol';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Replay } from './replay.ts';

const FOLDER = new URL('golden/', import.meta.url);
const goldens = readdirSync(FOLDER).map((name) => JSON.parse(readFileSync(new URL(name, FOLDER), 'utf8')));

test.each(GAME_SPECS)('$id has a golden replay', ({ id }) => {
  expect(
    goldens.map(({ index }) => index.game),
    `npm run golden:replay -- ${id}`,
  ).toContain(id);
});

test.each(goldens)(
  'a stored replay of $index.game, version $index.rulesVersion, still plays to its end',
  async (golden) => {
    const { index, segments, view } = golden;
    const stored = {
      replayIndex: async () => ({ ok: true, value: index }),
      replaySegment: async (_match, id) => ({
        ok: true,
        value: segments[index.segments.findIndex((segment) => segment.id === id)],
      }),
    };
    const { replay } = await Replay.open(stored, index.matchId);
    for (const place of index.segments.keys())
      expect(await replay.segment(place)).toMatchObject({ ok: true });
    expect((await replay.at(index.durationMs)).moment.snapshot).toMatchObject({ phase: 'over', view });
  },
);
