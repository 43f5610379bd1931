import type { Round } from './history.ts';
import { type Move, toMove } from './move.ts';
import type { Past } from './past.ts';
import { Tally } from './tally.ts';

/** How fast counts fade: never, over about ten visits, and over two or three. */
const DECAYS = [1, 0.9, 0.6] as const;

type Anchor = (past: Past) => Move;

/** One way to sum up a round `back` rounds ago, as a number below `kinds`. */
interface View {
  kinds: number;
  read: (past: Past, back: number, anchor: Move) => number;
}

type Tallies = readonly [lasting: Tally, fading: Tally, fleeting: Tally];

/** What each side did next, in each context made of the last `depth` rounds. */
export class Table {
  readonly player: Tallies;
  readonly house: Tallies;
  /** How much this context is believed before any evidence. Short ones pay off sooner. */
  readonly prior: number;
  private readonly view: View;
  private readonly depth: number;
  private readonly anchor: Anchor;

  constructor(view: View, depth: number, anchor: Anchor) {
    const contexts = view.kinds ** depth;
    const tally = (decay: number): Tally => new Tally(decay, contexts);
    this.player = [tally(DECAYS[0]), tally(DECAYS[1]), tally(DECAYS[2])];
    this.house = [tally(DECAYS[0]), tally(DECAYS[1]), tally(DECAYS[2])];
    this.prior = 1 / Math.sqrt(1 + Math.log(contexts));
    this.view = view;
    this.depth = depth;
    this.anchor = anchor;
  }

  focus(past: Past): void {
    const anchor = this.anchor(past);
    let context = 0;
    for (let back = 0; back < this.depth; back++) {
      context = context * this.view.kinds + this.view.read(past, back, anchor);
    }
    for (const tally of this.player) tally.focus(anchor, context);
    for (const tally of this.house) tally.focus(anchor, context);
  }

  add(round: Round): void {
    for (const tally of this.player) tally.add(round.player);
    for (const tally of this.house) tally.add(round.house);
  }
}

const rock: Anchor = () => 0;
const lastPlayer: Anchor = (past) => past.player();
const lastHouse: Anchor = (past) => past.house();

const PLAYER: View = { kinds: 3, read: (past, back) => past.player(back) };
const HOUSE: View = { kinds: 3, read: (past, back) => past.house(back) };
const BOTH: View = {
  kinds: 9,
  read: (past, back, anchor) => toMove(past.player(back) - anchor) * 3 + toMove(past.house(back) - anchor),
};
const PLAYER_TURNS: View = {
  kinds: 3,
  read: (past, back) => toMove(past.player(back) - past.player(back + 1)),
};
const HOUSE_TURNS: View = { kinds: 3, read: (past, back) => toMove(past.house(back) - past.house(back + 1)) };
const OUTCOME: View = { kinds: 3, read: (past, back) => toMove(past.player(back) - past.house(back)) };
const OUTCOME_AND_TURN: View = {
  kinds: 9,
  read: (past, back, anchor) => OUTCOME.read(past, back, anchor) * 3 + PLAYER_TURNS.read(past, back, anchor),
};

/** Where the round falls in a beat of `kinds` rounds. */
function beat(kinds: number): View {
  return { kinds, read: (past) => past.rounds % kinds };
}

export interface Tables {
  /** No context: plain frequencies. */
  plain: Table;
  /** How each side's moves step from the player's last, and from the house's last. */
  fromPlayer: Table;
  fromHouse: Table;
  /** These lists run from the shortest context to the longest. */
  byPlayer: Table[];
  byHouse: Table[];
  byBoth: Table[];
  byHouseTurns: Table[];
  /** Contexts that suit people: outcomes, their own turns, and rhythm. */
  byHabit: Table[];
}

export function createTables(): Tables {
  const upTo = (depth: number, view: View, anchor: Anchor): Table[] =>
    Array.from({ length: depth }, (_, index) => new Table(view, index + 1, anchor));
  return {
    plain: new Table(BOTH, 0, rock),
    fromPlayer: new Table(BOTH, 0, lastPlayer),
    fromHouse: new Table(BOTH, 0, lastHouse),
    byPlayer: upTo(5, PLAYER, rock),
    byHouse: upTo(5, HOUSE, rock),
    byBoth: upTo(3, BOTH, rock),
    byHouseTurns: upTo(3, HOUSE_TURNS, lastHouse),
    byHabit: [
      new Table(OUTCOME, 1, lastPlayer),
      new Table(OUTCOME_AND_TURN, 1, lastPlayer),
      new Table(BOTH, 2, lastPlayer),
      new Table(BOTH, 3, lastPlayer),
      ...upTo(3, PLAYER_TURNS, lastPlayer),
      new Table(beat(2), 1, lastPlayer),
      new Table(beat(2), 1, lastHouse),
      new Table(beat(6), 1, rock),
    ],
  };
}
