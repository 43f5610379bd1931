import type { Round } from '../../packages/games/rps/rules/house/history.ts';
import { type Bot, sum } from './bots/bot.ts';
import { measureCost } from './cost.ts';
import { replay, spar } from './match.ts';
import { expert, markovOnMoves, markovOnRounds } from './players.ts';
import { POPULATION } from './population.ts';

const THROWS = 1000;
/** The leaderboard ranks a player's first 50 throws. */
const RANKED_THROWS = 50;
/** Replays of each recorded game, which differ only in the predictors' random moves. */
const REPLAYS = 3;
const LABEL_WIDTH = 44;
const CELL_WIDTH = 16;

function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The mean and, when there are enough values, its standard error. */
function estimate(values: readonly number[]): string {
  if (values.length === 0) return '-';
  const centre = mean(values);
  if (values.length === 1) return centre.toFixed(1);
  const variance = sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
  return `${centre.toFixed(1)} ± ${Math.sqrt(variance / values.length).toFixed(1)}`;
}

function printRow(label: string, ...cells: string[]): void {
  console.log(label.padEnd(LABEL_WIDTH) + cells.map((cell) => cell.padStart(CELL_WIDTH)).join(''));
}

export function reportBots(matches: number): void {
  printRow(`Net wins in ${THROWS} throws, ${matches} matches a bot`, 'expert');
  const tuning: number[] = [];
  const heldOut: number[] = [];
  const meet = (bots: Record<string, Bot>, note: string): number[] =>
    Object.entries(bots).map(([name, bot]) => {
      const leads = Array.from({ length: matches }, (_, match) =>
        spar(expert, bot, THROWS, `${name} ${match}`),
      );
      printRow(`  ${name}${note}`, estimate(leads));
      return mean(leads);
    });
  for (const family of POPULATION) {
    console.log(family.name);
    const tuned = meet(family.tuning, '');
    const fresh = meet(family.heldOut, ' (held out)');
    printRow('  mean', mean([...tuned, ...fresh]).toFixed(1));
    tuning.push(...tuned);
    heldOut.push(...fresh);
  }
  printRow(`Mean of ${tuning.length} tuning bots`, mean(tuning).toFixed(1));
  printRow(`Mean of ${heldOut.length} held-out bots`, mean(heldOut).toFixed(1));
  printRow('Worst bot', Math.min(...tuning, ...heldOut).toFixed(1));
}

/** Every second game, starting with the second, is held out from tuning. */
export function reportPeople(games: readonly Round[][]): void {
  const spans = { [`First ${RANKED_THROWS} throws`]: RANKED_THROWS, 'Whole games': Infinity };
  for (const [title, throws] of Object.entries(spans)) {
    const score = (house: Bot): number[] =>
      games.map((game, index) =>
        mean(
          Array.from({ length: REPLAYS }, (_, run) =>
            replay(house, game.slice(0, throws), `${index} ${run}`),
          ),
        ),
      );
    const print = (label: string, leads: number[]): void => {
      const half = (parity: number): string => estimate(leads.filter((_, index) => index % 2 === parity));
      printRow(`  ${label}`, half(0), half(1), estimate(leads));
    };
    printRow(`${title}, net wins a person`, 'tuning', 'held out', `all ${games.length}`);
    const ours = score(expert);
    print('expert', ours);
    for (const [name, house] of Object.entries({ moves: markovOnMoves, rounds: markovOnRounds })) {
      const theirs = score(house);
      print(`order-2 Markov on ${name}`, theirs);
      print(
        "  the expert's margin",
        ours.map((lead, index) => lead - (theirs[index] ?? 0)),
      );
    }
  }
}

export function reportCost(): void {
  printRow('Cost', 'ms a move', 'kB a match');
  for (const { from, to, msPerMove, bytesPerMatch } of measureCost()) {
    printRow(`  throws ${from + 1}-${to}`, msPerMove.toFixed(3), (bytesPerMatch / 1000).toFixed(0));
  }
}
