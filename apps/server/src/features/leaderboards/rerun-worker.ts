// Re-runs ranked matches off the main thread, where a long one would hold up the ticks.
import { verifyRecord, type Game, type Ranking } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { openGame, readPackage } from '@fairground/sandbox';
import { parentPort } from 'node:worker_threads';

/** `packageFile` is for an installed game. */
export interface RerunRequest {
  recordJson: string;
  packageFile: Uint8Array | undefined;
}

export type Rerun = { ranking: Ranking } | { failure: string };

async function gamesFor(packageFile: Uint8Array | undefined): Promise<readonly Game[]> {
  const file = packageFile && readPackage(packageFile);
  return file?.ok ? [await openGame(file.value)] : GAMES;
}

async function rerun({ recordJson, packageFile }: RerunRequest): Promise<Rerun> {
  const verdict = verifyRecord(JSON.parse(recordJson), await gamesFor(packageFile));
  if (!verdict.holds) return { failure: verdict.difference };
  // A match that a restart made unranked never reached a board, and so never comes here.
  const ranking = verdict.match.rank(false);
  return ranking ? { ranking } : { failure: 'the match is not a ranked one' };
}

parentPort?.on(
  'message',
  (request: RerunRequest) => void rerun(request).then((answer) => parentPort?.postMessage(answer)),
);
