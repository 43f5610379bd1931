import type { RoomPage, RoomsQuery, RoomSummary } from '@fairground/protocol';
import type { Room } from './room.ts';

/** Rooms that somebody is in come first, and the newest first among those. */
function sortKey({ seats, createdAt, id }: RoomSummary): string {
  const attended = seats.some((seat) => seat.connected && seat.kind !== 'house');
  return `${Number(attended)}-${Date.parse(createdAt)}-${id}`;
}

/** The cursor is a place in the rooms' order, so rooms that come and go do not shift it. */
function toPage(summaries: RoomSummary[], { limit, cursor }: RoomsQuery, hasMore = false): RoomPage {
  const rest = summaries
    .map((summary) => ({ summary, key: sortKey(summary) }))
    .filter(({ key }) => !cursor || key < cursor)
    .sort((a, b) => (a.key < b.key ? 1 : -1));
  const page = rest.slice(0, limit);
  return {
    rooms: page.map(({ summary }) => summary),
    total: summaries.length,
    nextCursor: ((hasMore || rest.length > limit) && page.at(-1)?.key) || null,
  };
}

/** A page of the public rooms. */
export function listRooms(rooms: Room[], query: RoomsQuery): RoomPage {
  const { game } = query;
  return toPage(
    rooms.flatMap((room) => ((game ?? room.data.game) === room.data.game && room.summary) || []),
    query,
  );
}

/** One page from each node's answer to the same query. */
export function mergePages(pages: RoomPage[], query: RoomsQuery): RoomPage {
  const page = toPage(
    pages.flatMap(({ rooms }) => rooms),
    query,
    pages.some(({ nextCursor }) => nextCursor !== null),
  );
  return { ...page, total: pages.reduce((sum, { total }) => sum + total, 0) };
}
