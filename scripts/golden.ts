// Writes the golden records that a game's sample options do not have yet.
import { GAMES } from '../packages/games/index.ts';
import { writeGoldenRecords } from '../packages/games/testing/golden.ts';

const game = GAMES.findLast(({ id }) => id === process.argv[2]);
if (game) {
  console.log((await writeGoldenRecords(game.id)).join('\n'));
} else {
  console.error(`Usage: npm run golden -- ${[...new Set(GAMES.map(({ id }) => id))].join('|')}`);
  process.exitCode = 1;
}
