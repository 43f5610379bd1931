// Re-runs matches off the main thread, where a long one would hold up the ticks.
import { verifyRecord, type Game, type Ranking } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { openGame, readPackage } from '@fairground/sandbox';
import { parentPort } from 'node:worker_threads';

/** `packageFile` is for an installed game. */
export interface RerunRequest {
  recordJson: string;
  packageFile: Uint8Array | undefined;
}

export type Rerun = { ranking: Ranking | undefined } | { failure: string };

async function gamesFor(packageFile: Uint8Array | undefined): Promise<readonly Game[]> {
  const file = packageFile && readPackage(packageFile);
  return file?.ok ? [await openGame(file.value)] : GAMES;
}

async function rerun({ recordJson, packageFile }: RerunRequest): Promise<Rerun> {
  const verdict = verifyRecord(JSON.parse(recordJson), await gamesFor(packageFile));
  if (!verdict.holds) return { failure: verdict.difference };
  // A match that a restart made unranked never reached a board, and so never comes here.
  return { ranking: verdict.match.rank(false) };
}

parentPort?.on(
  'message',
  (request: RerunRequest) => void rerun(request).then((answer) => parentPort?.postMessage(answer)),
);
