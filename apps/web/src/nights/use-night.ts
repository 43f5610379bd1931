import { followNight, Nights } from '@fairground/client';
import type { Night, NightRound } from '@fairground/protocol';
import { findView } from '../api/catalog.ts';
import { api } from '../api/identity.ts';
import { contestHook } from '../contests/contest-feed.ts';

export const useNight = contestHook<Night>(followNight);

/** The game night routes, called as this tab's player. */
export function nights(): Nights {
  return new Nights(api());
}

export function titleOfRound({ game, party, options }: NightRound): string {
  const gameView = findView(game);
  return (
    (party && gameView?.party?.title) ||
    `${gameView?.title ?? game}: ${gameView?.describeRoom(options) ?? ''}`
  );
}

/** Such as `Round 2 of 6`. Rounds that were skipped are not counted. */
export function labelOfRound({ rounds }: Night, number: number): string {
  const counted = rounds.filter(({ status }) => status !== 'skipped');
  return `Round ${counted.filter((round) => round.number < number).length + 1} of ${counted.length}`;
}

export function hasNextRound({ rounds, round }: Night): boolean {
  return round < rounds.length;
}
