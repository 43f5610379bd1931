import { GAME_SPECS, Replay } from '@fairground/sdk';
import { expect, test } from 'vitest';
import { readGoldenFiles } from './testing/golden.ts';

const goldens = GAME_SPECS.flatMap(({ id }) => readGoldenFiles(id, 'replay-'));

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
