import type { Match } from '@fairground/engine';
import type { Calendar } from '../common/calendar.ts';
import type { Listing, RoomData, Terms } from './store.ts';

/**
 * What a match would count for if it started now. The room stores the answer at the start, so that nothing a player
 * does afterwards can take a result from another.
 */
export function termsAtStart(data: RoomData, match: Match, mayRate: boolean): Terms {
  const { visibility, spectating, members, lineup } = data;
  // A seat under another name than its player's is played by somebody else.
  const isBorrowed = members.some(({ seat, hasOwnName }) => seat !== null && hasOwnName);
  const counts = visibility === 'public' && spectating && !isBorrowed;
  const isMixed = lineup.some(({ kind }) => kind !== lineup[0]?.kind);
  return {
    counts,
    rated: counts && !isMixed && mayRate && match.game.isRated(data.options),
    watchable: spectating,
  };
}

/** What was played in private stays private. A lone player who turns spectating off also gives up the result. */
export function termsInPrivate(terms: Terms, { lineup }: RoomData): Terms {
  return { ...terms, counts: terms.counts && lineup.length > 1, watchable: false };
}

/** What a finished match adds to its players' pages, the leaderboards and the ratings. Undefined if it does not count. */
export function listingOf(
  data: RoomData,
  match: Match,
  calendar: Calendar,
  end: Pick<Listing, 'seats' | 'durationMs' | 'at'>,
  mayRank: boolean,
): Listing | undefined {
  const { terms, options } = data;
  if (!terms?.counts || match.result?.reason === 'cancelled') return undefined;
  const began = calendar.at(data.matchBeganAt);
  const dailyLayout = match.game.sharedLayout(options, began.day);
  // A day's board is for that day's layout only.
  const isRanked = mayRank && (dailyLayout ?? match.header.layoutSeed) === match.header.layoutSeed;
  return {
    ...end,
    ...(dailyLayout === undefined ? calendar.at(end.at) : began),
    matchId: match.header.id,
    game: data.game,
    ranking: isRanked ? match.rank(data.restarted) : undefined,
    rated: terms.rated ? match.rated() : undefined,
  };
}
