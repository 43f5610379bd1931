import type { RoomState } from '@fairground/view';
import { boardsOf } from '../api/catalog.ts';

/** For a room's heading: whether it is listed, and what its match counts for. */
export function describeTerms({ game, capacity, visibility, spectating, counts, rated }: RoomState): string {
  const isDuel = capacity > 1 && boardsOf(game).some((board) => board.rated);
  return [
    visibility === 'public' && spectating ? 'Listed in the hall' : 'Not listed in the hall',
    isDuel && (rated ? 'Rated' : 'Unrated'),
    counts === false && 'Does not count for the scores',
  ]
    .filter(Boolean)
    .join(' · ');
}
