import { z } from 'zod';
import { ByteReader, FrameError, unzigzag } from './bytes.ts';
import { CODEC_VERSION, FRAME_KINDS, KINDS_PER_VERSION } from './format.ts';
import { tablesSchema, type Tables } from './table.ts';

const changesSchema = z.array(z.tuple([z.string()], z.unknown()));
const keyframeSchema = z.tuple([tablesSchema, changesSchema]);

/** All of a frame that comes before its rows. */
export interface FrameHead {
  channel: number;
  seq: number;
  /** Since the frame before, or in a keyframe since the start of the match. */
  ticks: number;
  changes: z.infer<typeof changesSchema>;
  /** Only a keyframe has them. */
  tables?: Tables;
}

export function readHead(reader: ByteReader): FrameHead {
  const kind = reader.uint() - CODEC_VERSION * KINDS_PER_VERSION;
  if (kind < FRAME_KINDS.keyframe || kind > FRAME_KINDS.rowsAndFields)
    throw new FrameError('its kind is unknown');
  const channel = reader.uint();
  const seq = reader.uint();
  const ticks = reader.uint();
  if (kind === FRAME_KINDS.keyframe) {
    const [tables, changes] = keyframeSchema.parse(JSON.parse(reader.text()));
    return { channel, seq, ticks, changes, tables };
  }
  const changes = kind === FRAME_KINDS.rows ? [] : changesSchema.parse(JSON.parse(reader.text()));
  return { channel, seq, ticks: unzigzag(ticks), changes };
}

/** For a client that follows a room's pace and phase, and draws nothing. Undefined if it is no frame. */
export function peekFrameHead(frame: string): FrameHead | undefined {
  try {
    return readHead(new ByteReader(frame));
  } catch {
    return undefined;
  }
}
