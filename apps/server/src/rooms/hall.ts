import type { RoomPage, RoomSummary } from '@fairground/protocol';
import type { Room } from './room.ts';

/** Rooms that somebody is in come first, and the newest first among those. */
function sortKey({ seats, createdAt, id }: RoomSummary): string {
  const attended = seats.some((seat) => seat.connected && seat.kind !== 'house');
  return `${Number(attended)}-${Date.parse(createdAt)}-${id}`;
}

/** A page of the public rooms. The cursor is a place in their order, so rooms that come and go do not shift it. */
export function listRooms(
  rooms: Room[],
  { limit, cursor, game }: { limit: number; cursor?: string; game?: string },
): RoomPage {
  const listed = rooms
    .flatMap((room) => ((game ?? room.data.game) === room.data.game && room.summary) || [])
    .map((summary) => ({ summary, key: sortKey(summary) }))
    .sort((a, b) => (a.key < b.key ? 1 : -1));
  const rest = cursor ? listed.filter(({ key }) => key < cursor) : listed;
  const page = rest.slice(0, limit);
  return {
    rooms: page.map(({ summary }) => summary),
    total: listed.length,
    nextCursor: (rest.length > limit && page.at(-1)?.key) || null,
  };
}
