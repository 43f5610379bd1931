import {
  FrameDecoder,
  jsonObjectSchema,
  parseOrRefuse,
  refuse,
  type GameSpec,
  type ReplayIndex,
  type ReplaySegment,
  type Reply,
  type Snapshot,
} from '@fairground/protocol';
import { z } from 'zod';
import type { Api } from './api.ts';
import type { SnapshotSchemas } from './snapshot-schemas.ts';

/** About a minute of play. */
const CACHED_SEGMENTS = 6;
const storedSeatsSchema = z.array(jsonObjectSchema).catch([]);

export interface Moment<Spec extends GameSpec = GameSpec> {
  atMs: number;
  /** As a spectator got it, with its stage. A recording knows no room, so `roomId` is empty and so is `queue`. */
  snapshot: Snapshot<Spec>;
}

type Moments<Spec extends GameSpec> = Reply<{ moments: Moment<Spec>[] }>;

/** A match's recording, finished or still growing. It fetches a segment only when it is asked for a time in it. */
export class Replay<Spec extends GameSpec = GameSpec> {
  private readonly cache = new Map<number, Promise<Moments<Spec>>>();

  constructor(
    private readonly api: Api,
    public index: ReplayIndex,
    private readonly schemas: SnapshotSchemas<Spec>,
  ) {}

  /** For a running match: learns of what has been recorded since. */
  async refresh(): Promise<Reply> {
    const index = await this.api.replayIndex(this.index.matchId);
    if (!index.ok) return index;
    this.cache.delete(this.index.segments.length - 1);
    this.index = index.value;
    return { ok: true };
  }

  /** The place in `index.segments` of the segment that holds a time. */
  segmentAt(atMs: number): number {
    return Math.max(
      0,
      this.index.segments.findLastIndex((segment) => segment.atMs <= atMs),
    );
  }

  /** The moments of the segment at a place in `index.segments`, in order. */
  segment(place: number): Promise<Moments<Spec>> {
    const moments = this.cache.get(place) ?? this.fetch(place);
    this.cache.delete(place);
    this.cache.set(place, moments);
    const [oldest] = this.cache.keys();
    if (this.cache.size > CACHED_SEGMENTS && oldest !== undefined) this.cache.delete(oldest);
    return moments;
  }

  /** What was on show at a time. */
  async at(atMs: number): Promise<Reply<{ moment: Moment<Spec> }>> {
    const segment = await this.segment(this.segmentAt(atMs));
    if (!segment.ok) return segment;
    const moment = segment.moments.findLast((candidate) => candidate.atMs <= atMs) ?? segment.moments[0];
    return moment ? { ok: true, moment } : refuse('invalid_reply');
  }

  private async fetch(place: number): Promise<Moments<Spec>> {
    const { matchId, segments } = this.index;
    const id = segments[place]?.id;
    if (id === undefined) return refuse('not_found', 'Nothing was recorded at that time.');
    const segment = await this.api.replaySegment(matchId, id);
    const hash = this.index.package;
    const fetched =
      hash === undefined || this.schemas.find(hash) ? undefined : await this.schemas.fetch?.(hash);
    const schema = this.schemas.find(hash);
    if (segment.ok && schema) return this.decode(segment.value, schema);
    // A failure may be transient, so it is not cached.
    this.cache.delete(place);
    if (!segment.ok) return segment;
    return fetched?.ok === false ? fetched : refuse('invalid_reply');
  }

  private decode({ frames }: ReplaySegment, schema: z.ZodType<Snapshot<Spec>>): Moments<Spec> {
    const decoder = new FrameDecoder();
    const moments: Moment<Spec>[] = [];
    for (const { atMs, frame } of frames) {
      const decoded = decoder.decode(frame);
      if (decoded.kind !== 'snapshot') return refuse('invalid_reply', 'The recording is damaged.');
      // Names are stored beside the frames, not in them.
      const seats = storedSeatsSchema
        .parse(decoded.snapshot.seats)
        .map((flags, seat) => ({ ...flags, ...this.index.seats[seat] }));
      const whole = { ...decoded.snapshot, roomId: '', creatorId: '', queue: [], seats };
      const parsed = parseOrRefuse(schema, whole, 'invalid_reply');
      if (!parsed.ok) return parsed;
      const stage = parsed.value.stage ?? moments.at(-1)?.snapshot.stage;
      moments.push({
        atMs,
        snapshot: stage === undefined ? parsed.value : Object.assign(parsed.value, { stage }),
      });
    }
    return { ok: true, moments };
  }
}

export async function openReplay(
  api: Api,
  matchId: string,
  schemas: SnapshotSchemas,
): Promise<Reply<{ replay: Replay }>> {
  const index = await api.replayIndex(matchId);
  return index.ok ? { ok: true, replay: new Replay(api, index.value, schemas) } : index;
}
