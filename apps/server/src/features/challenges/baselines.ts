import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { z } from 'zod';
import type { Db } from '../../db/tables.ts';
import { readBytes } from '../catalog/packages.ts';
import type { BaselineRequest } from './baseline-worker.ts';
import { meanScore, type Challenges } from './state.ts';

const answerSchema = z.array(z.object({ name: z.string(), scores: z.array(z.number()) }));

/** Plays the baseline bots of one challenge that has none yet. A group's goes first. `folder` holds the workers. */
export async function playBaselines(
  challenges: Challenges,
  db: Db,
  folder: URL,
  signal: AbortSignal,
): Promise<void> {
  const waiting = await db
    .selectFrom('tournaments')
    .select('id')
    .where('format', '=', 'challenge')
    .where('status', '!=', 'cancelled')
    .where('settings', 'like', '%"baselines":null%')
    .orderBy((eb) => eb('group_id', 'is', null))
    .orderBy('created_at')
    .executeTakeFirst();
  const state = waiting && (await challenges.find(waiting.id));
  if (!state) return;
  const { id, game, packages, settings } = state;
  const [hash] = Object.values(packages);
  const request: BaselineRequest = {
    ...settings,
    game,
    packageFile: hash === undefined ? undefined : await readBytes(db, hash),
    starterUrl: hash === undefined ? new URL(`starters/${game}.mjs`, folder).href : undefined,
  };
  const worker = new Worker(new URL('baseline-worker.js', folder), { workerData: request });
  const store = (played: z.infer<typeof answerSchema>): Promise<unknown> =>
    challenges.change(id, (latest) => {
      latest.settings.baselines = played.map(({ name, scores }) => ({
        name,
        score: meanScore(settings, scores),
      }));
      return { ok: true };
    });
  const answer: unknown[] = await once(worker, 'message', { signal })
    .catch(async (error: unknown) => {
      // Rules that fail would otherwise hold up every later challenge.
      if (!signal.aborted) await store([]);
      throw error;
    })
    .finally(() => worker.terminate());
  await store(answerSchema.parse(answer[0]));
}
