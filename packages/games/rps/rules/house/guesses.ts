import { type Move, type Odds, addScaled, toMove, total } from './move.ts';
import type { Past } from './past.ts';
import type { HistoryMatcher } from './history-matcher.ts';
import type { ContextModel, ContextModels } from './context-model.ts';
import { answer, commonest, rarest } from './tally.ts';

/**
 * A move that the player's next may depend on, or undefined if there is none. It need not be
 * the move itself: the expert learns whether the player goes with it, one step on, or two.
 */
export type Guess = () => Move | undefined;

/** How many recent house moves a player might be counting. */
const SPANS = [5, 10, 20, 50, 100];

/** What most simple players react to. */
export function commonGuesses(past: Past, matchers: readonly HistoryMatcher[]): Guess[] {
  return [
    () => 0,
    ...[0, 1, 2].flatMap((back) => [() => past.player(back), () => past.house(back)]),
    ...[0, 1].map((back) => () => toMove(past.player(back) + past.house(back))),
    ...matchers.flatMap(({ player, house }) => [() => player.latest, () => house.latest]),
  ];
}

/** Sums and differences of recent moves, which a context would take many rounds to learn. */
export function arithmeticGuesses(past: Past): Guess[] {
  return [
    () => toMove(past.rounds),
    () => toMove(-past.player()),
    () => toMove(-past.house()),
    () => toMove(past.player() + past.player(1)),
    () => toMove(past.house() + past.house(1)),
    ...[0, 1].flatMap((back) => [
      () => toMove(past.player(back) - past.house(back)),
      () => toMove(past.house(back) - past.player(back)),
      () => toMove(-past.player(back) - past.house(back)),
    ]),
  ];
}

function recentHouseMoves(past: Past, span: number): Odds {
  const counts = { rock: 0, paper: 0, scissors: 0 };
  for (let back = Math.min(span, past.rounds) - 1; back >= 0; back--) {
    const move = past.houses[back];
    counts.rock += Number(move === 0);
    counts.paper += Number(move === 1);
    counts.scissors += Number(move === 2);
  }
  return counts;
}

function certainty(counts: Odds): number {
  return (Math.max(counts.rock, counts.paper, counts.scissors) + 1) / (total(counts) + 3);
}

/** Three ways to read several context lengths at once: the longest known, the surest, and all added up. */
function pooledGuesses(models: readonly ContextModel[]): Guess[] {
  const tallies = models.map(({ house: [lasting] }) => lasting);
  return [
    () => {
      const longest = tallies.findLast((tally) => total(tally) > 0);
      return longest && answer(longest);
    },
    () => answer(tallies.reduce((best, next) => (certainty(next) >= certainty(best) ? next : best))),
    () => {
      const sum = { rock: 0, paper: 0, scissors: 0 };
      for (const tally of tallies) if (total(tally) > 0) addScaled(sum, tally, 1);
      return answer(sum);
    },
  ];
}

/** What a player who studies the house would conclude, by each of the usual methods. */
export function adaptiveGuesses(
  past: Past,
  models: ContextModels,
  matchers: readonly HistoryMatcher[],
): Guess[] {
  const { plain, fromPlayer, fromHouse, byPlayer, byHouse, byBoth, byHouseTurns } = models;
  return [
    ...[plain, fromHouse, ...byPlayer, ...byHouse, ...byBoth, ...byHouseTurns]
      .flatMap(({ house: [lasting, fading] }) => [lasting, fading])
      .flatMap((tally) => [() => answer(tally), () => commonest(tally)]),
    ...[plain, fromPlayer, fromHouse].flatMap(({ player, house }) => [
      () => rarest(player[0]),
      () => rarest(house[0]),
    ]),
    ...SPANS.map((span) => () => answer(recentHouseMoves(past, span))),
    ...matchers.flatMap(({ player, house }) => [
      () => house.earliest,
      () => answer(house),
      () => commonest(player),
    ]),
    ...pooledGuesses([plain, ...byHouse]),
    ...pooledGuesses([plain, ...byBoth]),
  ];
}
