// Tests run the real command, bot runner, workers and author's tools, so these are built first.
import { execFileSync } from 'node:child_process';
import { buildAuthorKit, packShippedGames } from '../../scripts/author-kit.js';
import { buildCommand } from '../../scripts/bundle.js';
import { buildKit } from '../../scripts/kit.js';

export async function setup() {
  await Promise.all([buildCommand(), buildKit(), buildAuthorKit()]);
  const packing = packShippedGames();
  execFileSync(process.execPath, ['scripts/types.js']);
  await packing;
}
