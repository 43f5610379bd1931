import { CODEC_VERSION, LOCAL_REPLAY_ID, type LocalReplay } from '@fairground/protocol';
import type { GamePackage } from '@fairground/sandbox';
import type { Seed } from '@fairground/engine';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { PlayedMatch } from './play-match.ts';

/** Writes the replay viewer, with one match inside it, as a page that needs no server. Gives its path. */
export async function writeReplayPage(
  { lockstep, failure, watched }: PlayedMatch,
  seed: Seed,
  file: GamePackage | undefined,
): Promise<string> {
  const pages = await import('./pages.ts');
  const record = lockstep.played.toRecord(new Date().toISOString());
  const chunks = watched?.recorder.finish() ?? [];
  const { id: matchId, game, rulesVersion, createdAt, result } = record;
  const replay: LocalReplay = {
    seed: String(seed),
    index: {
      ...{ matchId, game, rulesVersion, createdAt, result },
      package: record.package,
      seats: record.seats.map((seat) => ({ ...seat, playerId: null })),
      durationMs: watched?.recorder.atMs ?? 0,
      segments: chunks.map(({ frames }, id) => ({ id, atMs: frames[0]?.atMs ?? 0 })),
      markers: chunks.flatMap(({ markers }) => markers),
    },
    segments: chunks.map(({ frames }) => ({ codec: CODEC_VERSION, frames })),
    record,
    notes: watched?.notes ?? [],
    failure,
    installed: file && {
      info: file.manifest,
      code: { script: file.view.code, styles: file.view.styles },
      frame: gunzipSync(pages.frame).toString(),
    },
  };
  // No text of a bot's can then end the element.
  const data = `<script type="application/json" id="${LOCAL_REPLAY_ID}">${JSON.stringify(replay).replaceAll('<', '\\u003c')}</script>`;
  const root = '<div id="root"></div>';
  const path = join(
    await mkdtemp(join(tmpdir(), 'fairground-')),
    `${game}-${String(seed).slice(0, 16)}.html`,
  );
  await writeFile(
    path,
    gunzipSync(pages.viewer)
      .toString()
      .replace(root, () => root + data),
  );
  return path;
}
