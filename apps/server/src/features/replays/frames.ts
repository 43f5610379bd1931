import {
  CODEC_VERSION,
  markerSchema,
  matchHeaderSchema,
  type Marker,
  type ReplayIndex,
  type ReplaySegment,
} from '@fairground/protocol';
import { z } from 'zod';
import type { FrameChunk } from '../../rooms/store.ts';
import { resultOf, type MatchRow } from './records.ts';
import type { Db, Tables } from '../../db/tables.ts';

/** More than a seek bar has room for. */
const MARKER_SLOTS = 200;
const markersSchema = z.array(markerSchema);

export function toFramesRow(
  matchId: string,
  { position, opensSegment, lastTick, frames, markers }: FrameChunk,
): Tables['frames'] {
  return {
    match_id: matchId,
    position,
    opens_segment: Number(opensSegment),
    first_ms: frames[0]?.atMs ?? 0,
    last_ms: frames.at(-1)?.atMs ?? 0,
    last_tick: lastTick,
    codec: CODEC_VERSION,
    markers: markers.length > 0 ? JSON.stringify(markers) : null,
    data: frames.map(({ atMs, frame }) => `${atMs} ${frame}`).join('\n'),
  };
}

/** Keeps the first of each kind in each slot. */
function thin(markers: Marker[], durationMs: number): Marker[] {
  const taken = new Set<string>();
  return markers.filter(({ kind, atMs }) => {
    const slot = `${kind} ${Math.floor((atMs * MARKER_SLOTS) / (durationMs + 1))}`;
    return !taken.has(slot) && taken.add(slot);
  });
}

export async function readReplayIndex(db: Db, match: MatchRow): Promise<ReplayIndex> {
  const chunks = db.selectFrom('frames').where('match_id', '=', match.id);
  const notable = await chunks
    .select(['position', 'opens_segment', 'first_ms', 'markers'])
    .where((eb) => eb.or([eb('opens_segment', '=', 1), eb('markers', 'is not', null)]))
    .orderBy('position')
    .execute();
  const last = await chunks.select('last_ms').orderBy('position', 'desc').limit(1).executeTakeFirst();
  const durationMs = last?.last_ms ?? 0;
  return {
    matchId: match.id,
    game: match.game,
    rulesVersion: matchHeaderSchema.parse(JSON.parse(match.header)).rulesVersion,
    seats: match.seats,
    createdAt: new Date(match.created_at).toISOString(),
    result: resultOf(match),
    durationMs,
    segments: notable
      .filter((chunk) => chunk.opens_segment)
      .map((chunk) => ({ id: chunk.position, atMs: chunk.first_ms })),
    markers: thin(
      notable.flatMap(({ markers }) => (markers ? markersSchema.parse(JSON.parse(markers)) : [])),
      durationMs,
    ),
  };
}

/** A segment's id is the position of its first chunk. */
export async function readSegment(db: Db, matchId: string, id: number): Promise<ReplaySegment | undefined> {
  const chunks = db.selectFrom('frames').where('match_id', '=', matchId).orderBy('position');
  const nextOpening = chunks
    .select('position')
    .where('position', '>', id)
    .where('opens_segment', '=', 1)
    .limit(1);
  const rows = await chunks
    .select(['position', 'opens_segment', 'codec', 'data'])
    .where('position', '>=', id)
    .where((eb) => eb('position', '<', eb.fn.coalesce(nextOpening, eb.lit(2 ** 31 - 1))))
    .execute();
  const [first] = rows;
  if (first?.position !== id || !first.opens_segment) return undefined;
  const frames = rows
    .flatMap(({ data }) => data.split('\n'))
    .map((line) => {
      const [atMs, frame = ''] = line.split(' ');
      return { atMs: Number(atMs), frame };
    });
  return { codec: first.codec, frames };
}
