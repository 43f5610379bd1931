// Tests run the real command, bot runner and SQLite worker, so these are bundled first.
import { buildCommand } from '../../scripts/bundle.js';
import { buildKit } from '../../scripts/kit.js';

export async function setup() {
  await Promise.all([buildCommand(), buildKit()]);
}
