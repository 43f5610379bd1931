import type { Round } from './history.ts';
import { type Move, toMove } from './move.ts';
import type { Past } from './past.ts';
import { Tally } from './tally.ts';

/** How fast counts fade: never, over about ten visits, and over two or three. */
const DECAYS = [1, 0.9, 0.6] as const;

type Anchor = (past: Past) => Move;

/** One way to sum up a round `back` rounds ago, as a number below `kinds`. */
interface Feature {
  kinds: number;
  read: (past: Past, back: number, anchor: Move) => number;
}

type Tallies = readonly [lasting: Tally, fading: Tally, fleeting: Tally];

/** What each side did next, in each context made of the last `depth` rounds. */
export class ContextModel {
  readonly player: Tallies;
  readonly house: Tallies;
  /** How much this context is believed before any evidence. Short ones pay off sooner. */
  readonly prior: number;

  constructor(
    private readonly feature: Feature,
    private readonly depth: number,
    private readonly anchor: Anchor,
  ) {
    const contexts = feature.kinds ** depth;
    const tally = (decay: number): Tally => new Tally(decay, contexts);
    this.player = [tally(DECAYS[0]), tally(DECAYS[1]), tally(DECAYS[2])];
    this.house = [tally(DECAYS[0]), tally(DECAYS[1]), tally(DECAYS[2])];
    this.prior = 1 / Math.sqrt(1 + Math.log(contexts));
  }

  focus(past: Past): void {
    const anchor = this.anchor(past);
    let context = 0;
    for (let back = 0; back < this.depth; back++) {
      context = context * this.feature.kinds + this.feature.read(past, back, anchor);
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

const PLAYER: Feature = { kinds: 3, read: (past, back) => past.player(back) };
const HOUSE: Feature = { kinds: 3, read: (past, back) => past.house(back) };
const BOTH: Feature = {
  kinds: 9,
  read: (past, back, anchor) => toMove(past.player(back) - anchor) * 3 + toMove(past.house(back) - anchor),
};
const PLAYER_TURNS: Feature = {
  kinds: 3,
  read: (past, back) => toMove(past.player(back) - past.player(back + 1)),
};
const HOUSE_TURNS: Feature = {
  kinds: 3,
  read: (past, back) => toMove(past.house(back) - past.house(back + 1)),
};
const OUTCOME: Feature = { kinds: 3, read: (past, back) => toMove(past.player(back) - past.house(back)) };
const OUTCOME_AND_TURN: Feature = {
  kinds: 9,
  read: (past, back, anchor) => OUTCOME.read(past, back, anchor) * 3 + PLAYER_TURNS.read(past, back, anchor),
};

/** Where the round falls in a beat of `kinds` rounds. */
function beat(kinds: number): Feature {
  return { kinds, read: (past) => past.rounds % kinds };
}

function upTo(depth: number, feature: Feature, anchor: Anchor): ContextModel[] {
  return Array.from({ length: depth }, (_, index) => new ContextModel(feature, index + 1, anchor));
}

export class ContextModels {
  /** No context: plain frequencies. */
  readonly plain = new ContextModel(BOTH, 0, rock);
  /** How each side's moves step from the player's last, and from the house's last. */
  readonly fromPlayer = new ContextModel(BOTH, 0, lastPlayer);
  readonly fromHouse = new ContextModel(BOTH, 0, lastHouse);
  /** These lists run from the shortest context to the longest. */
  readonly byPlayer = upTo(5, PLAYER, rock);
  readonly byHouse = upTo(5, HOUSE, rock);
  readonly byBoth = upTo(3, BOTH, rock);
  readonly byHouseTurns = upTo(3, HOUSE_TURNS, lastHouse);
  /** Contexts that suit people: outcomes, their own turns, and rhythm. */
  readonly byHabit = [
    new ContextModel(OUTCOME, 1, lastPlayer),
    new ContextModel(OUTCOME_AND_TURN, 1, lastPlayer),
    new ContextModel(BOTH, 2, lastPlayer),
    new ContextModel(BOTH, 3, lastPlayer),
    ...upTo(3, PLAYER_TURNS, lastPlayer),
    new ContextModel(beat(2), 1, lastPlayer),
    new ContextModel(beat(2), 1, lastHouse),
    new ContextModel(beat(6), 1, rock),
  ];
}
