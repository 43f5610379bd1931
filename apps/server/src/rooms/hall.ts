import type { RoomPage, RoomsQuery, RoomSummary } from '@fairground/protocol';
import type { OpenRoom } from './open-room.ts';
import { isOccupied } from './snapshot.ts';

/** A room's place in the order. Only those on the page are asked for their summary. */
interface Entry {
  occupied: number;
  createdAt: number;
  id: string;
  source: { summary: RoomSummary | undefined };
}

function cursorOf({ occupied, createdAt, id }: Entry): string {
  return `${occupied}-${createdAt}-${id}`;
}

/**
 * Rooms that somebody is in come first, and the newest first among those. The cursor is a place in that order, so
 * rooms that come and go do not shift it.
 */
function toPage(entries: Entry[], { limit, cursor }: RoomsQuery, hasMore = false): RoomPage {
  const rest = (cursor ? entries.filter((entry) => cursorOf(entry) < cursor) : entries).sort(
    (a, b) => b.occupied - a.occupied || b.createdAt - a.createdAt || (a.id < b.id ? 1 : -1),
  );
  const page = rest.slice(0, limit);
  const last = page.at(-1);
  return {
    rooms: page.flatMap(({ source }) => source.summary ?? []),
    total: entries.length,
    nextCursor: last && (hasMore || rest.length > limit) ? cursorOf(last) : null,
  };
}

/** A page of the public rooms. */
export function listRooms(rooms: OpenRoom[], query: RoomsQuery): RoomPage {
  const entries: Entry[] = [];
  for (const source of rooms) {
    const { listing, data } = source;
    if (listing && (query.game ?? data.game) === data.game)
      entries.push({
        occupied: Number(listing === 'occupied'),
        createdAt: data.createdAt,
        id: data.id,
        source,
      });
  }
  return toPage(entries, query);
}

/** One page from each node's answer to the same query. */
export function mergePages(pages: RoomPage[], query: RoomsQuery): RoomPage {
  const entries = pages
    .flatMap(({ rooms }) => rooms)
    .map((summary) => ({
      occupied: Number(isOccupied(summary.seats)),
      createdAt: Date.parse(summary.createdAt),
      id: summary.id,
      source: { summary },
    }));
  const hasMore = pages.some(({ nextCursor }) => nextCursor !== null);
  return { ...toPage(entries, query, hasMore), total: pages.reduce((sum, { total }) => sum + total, 0) };
}
