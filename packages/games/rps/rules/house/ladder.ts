// The houses below the expert. Each has one weakness for a bot to find.
import { random, randomItem, type Stream } from 'fairground/game';
import { MOVES, type Move } from '../../spec.ts';
import type { History } from './history.ts';

/** How often one throws at random, so that seeds differ and a bot has to count. */
const NOISE = 0.2;

/** A place in `MOVES`, or undefined for a throw at random. */
type Plan = (history: History) => number | undefined;

function placeOf(letter: string | undefined): number | undefined {
  return letter === undefined ? undefined : MOVES.findIndex((move) => move[0] === letter);
}

const PLANS = {
  /** Throws rock. */
  habit: () => 0,
  /** Throws rock, paper and scissors in turn. */
  cycle: ({ house }) => house.length,
  /** Throws what the player threw last. */
  mirror: ({ player }) => placeOf(player.at(-1)),
  /** Keeps a move that has won, and otherwise goes on to the one that beats it. */
  shifter({ player, house }) {
    const [theirs, own] = [placeOf(player.at(-1)), placeOf(house.at(-1))];
    if (theirs === undefined || own === undefined) return undefined;
    return own === (theirs + 1) % MOVES.length ? own : own + 1;
  },
  /** Beats what the player has most often thrown after their last move. */
  counter({ player }) {
    const counts = MOVES.map(([letter]) => player.split(new RegExp(`(?<=${player.at(-1)})${letter}`)).length);
    return player ? counts.indexOf(Math.max(...counts)) + 1 : undefined;
  },
} satisfies Record<string, Plan>;

export function ladderMove(rung: keyof typeof PLANS, history: History, stream: Stream): Move {
  const planned = random(stream) < NOISE ? undefined : PLANS[rung](history);
  return MOVES[(planned ?? NaN) % MOVES.length] ?? randomItem(stream, MOVES);
}
