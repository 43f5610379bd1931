import type { FrameChunk } from '@fairground/engine';
import {
  CODEC_VERSION,
  markerSchema,
  matchHeaderSchema,
  type Marker,
  type ReplayIndex,
  type ReplaySegment,
} from '@fairground/protocol';
import { z } from 'zod';
import { resultOf, type MatchRow } from './records.ts';
import type { Db, Tables } from '../../db/tables.ts';

/** More than a seek bar has room for. */
const MARKER_SLOTS = 200;
/** Few enough to take in between two ticks. */
const CHUNKS_PER_READ = 500;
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

type Timeline = Pick<ReplayIndex, 'durationMs' | 'segments' | 'markers'>;

/** Of the markers, it keeps the first of each kind in each slot. */
export async function readTimeline(db: Db, matchId: string): Promise<Timeline> {
  const chunks = db.selectFrom('frames').where('match_id', '=', matchId);
  const last = await chunks
    .select(['position', 'last_ms'])
    .orderBy('position', 'desc')
    .limit(1)
    .executeTakeFirst();
  const { position: lastPosition = -1, last_ms: durationMs = 0 } = last ?? {};
  const segments: Timeline['segments'] = [];
  const markers = new Map<string, Marker>();
  for (let from = 0; from <= lastPosition; from += CHUNKS_PER_READ) {
    const notable = await chunks
      .select(['position', 'opens_segment', 'first_ms', 'markers'])
      .where((eb) => eb.between('position', from, Math.min(lastPosition, from + CHUNKS_PER_READ - 1)))
      .where((eb) => eb.or([eb('opens_segment', '=', 1), eb('markers', 'is not', null)]))
      .orderBy('position')
      .execute();
    for (const chunk of notable) {
      if (chunk.opens_segment) segments.push({ id: chunk.position, atMs: chunk.first_ms });
      for (const marker of chunk.markers ? markersSchema.parse(JSON.parse(chunk.markers)) : []) {
        const slot = `${marker.kind} ${Math.floor((marker.atMs * MARKER_SLOTS) / (durationMs + 1))}`;
        if (!markers.has(slot)) markers.set(slot, marker);
      }
    }
  }
  return { durationMs, segments, markers: [...markers.values()] };
}

export function replayIndexOf(match: MatchRow, timeline: Timeline): ReplayIndex {
  return {
    matchId: match.id,
    game: match.game,
    rulesVersion: matchHeaderSchema.parse(JSON.parse(match.header)).rulesVersion,
    package: match.package ?? undefined,
    seats: match.seats,
    createdAt: new Date(match.created_at).toISOString(),
    result: resultOf(match),
    ...timeline,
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
