// Re-runs ranked matches off the main thread, where a long one would hold up the ticks.
import { verifyRecord, type Ranking } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { parentPort } from 'node:worker_threads';

export type Rerun = { ranking: Ranking } | { failure: string };

function rerun(recordJson: string): Rerun {
  const verdict = verifyRecord(JSON.parse(recordJson), GAMES);
  if (!verdict.holds) return { failure: verdict.difference };
  // A match that a restart made unranked never reached a board, and so never comes here.
  const ranking = verdict.match.rank(false);
  return ranking ? { ranking } : { failure: 'the match is not a ranked one' };
}

parentPort?.on('message', (recordJson: string) => parentPort?.postMessage(rerun(recordJson)));
