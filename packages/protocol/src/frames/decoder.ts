import type { JsonObject } from '../record.ts';
import { ByteReader, FrameError } from './bytes.ts';
import { VIEW_PREFIX } from './format.ts';
import { readHead, type FrameHead } from './head.ts';
import type { Baseline } from './sent-rows.ts';
import { RowCodec, type Tables } from './table.ts';

interface KnownTable {
  name: string;
  codec: RowCodec;
  baselines: Map<number, Baseline>;
}

interface Channel {
  seq: number;
  tick: number;
  fields: Map<string, unknown>;
  tables: KnownTable[];
}

export type Decoded =
  /** Still to be parsed by the game's schema. Rows come in order of id. */
  | { kind: 'snapshot'; snapshot: JsonObject }
  /** A frame of this room was missed, and decoding can resume only from a keyframe. */
  | { kind: 'gap'; roomId: string }
  | { kind: 'junk'; reason: string };

function applyChanges(fields: Channel['fields'], changes: FrameHead['changes']): Channel['fields'] {
  if (changes.length === 0) return fields;
  const next = new Map(fields);
  for (const [name, value] of changes) {
    if (value === undefined) next.delete(name);
    else next.set(name, value);
  }
  return next;
}

function readKeyframe(reader: ByteReader, { seq, ticks: tick, changes }: FrameHead, tables: Tables): Channel {
  const known = Object.entries(tables).map(([name, table]): KnownTable => {
    const codec = new RowCodec(table);
    const baselines = new Map<number, Baseline>();
    for (let left = reader.uint(); left > 0; left--) {
      baselines.set(reader.uint(), { tick: reader.uint(), cells: codec.readChanges(reader, codec.blank()) });
    }
    return { name, codec, baselines };
  });
  return { seq, tick, fields: applyChanges(new Map(), changes), tables: known };
}

function readRows(reader: ByteReader, table: KnownTable, tick: number): KnownTable {
  const { codec } = table;
  const baselines = new Map(table.baselines);
  const counts = reader.uint();
  for (let left = counts % 2 === 1 ? reader.uint() : 0; left > 0; left--) {
    if (!baselines.delete(reader.uint())) throw new FrameError('it removes a row that is not there');
  }
  for (let left = Math.floor(counts / 2); left > 0; left--) {
    const id = reader.uint();
    const baseline = baselines.get(id);
    const cells = codec.readChanges(reader, baseline ? codec.predict(baseline, tick) : codec.blank());
    baselines.set(id, { tick, cells });
  }
  return { ...table, baselines };
}

function readDelta(reader: ByteReader, { seq, ticks, changes }: FrameHead, before: Channel): Channel {
  const tick = before.tick + ticks;
  return {
    seq,
    tick,
    fields: applyChanges(before.fields, changes),
    tables: before.tables.map((table) => readRows(reader, table, tick)),
  };
}

/** As in JSON snapshots, the stage is left out while it is unchanged. */
function toSnapshot({ seq, tick, fields, tables }: Channel, knownStage: unknown): JsonObject {
  const own: [string, unknown][] = [];
  const view: [string, unknown][] = [];
  for (const [name, value] of fields) {
    if (name.startsWith(VIEW_PREFIX)) view.push([name.slice(VIEW_PREFIX.length), value]);
    else if (name !== 'stage' || value !== knownStage) own.push([name, value]);
  }
  for (const { name, codec, baselines } of tables) {
    const inOrder = [...baselines].sort(([a], [b]) => a - b);
    view.push([name, inOrder.map(([id, baseline]) => codec.toRow(id, codec.predict(baseline, tick)))]);
  }
  return { ...Object.fromEntries(own), seq, view: { ...Object.fromEntries(view), tick } };
}

/** Rebuilds snapshots from the frames of any number of rooms. A frame that is refused changes nothing. */
export class FrameDecoder {
  private readonly channels = new Map<number, Channel>();

  decode(frame: string): Decoded {
    try {
      return this.read(new ByteReader(frame));
    } catch (error) {
      return { kind: 'junk', reason: error instanceof FrameError ? error.message : 'it is not a frame' };
    }
  }

  forget(roomId: unknown): void {
    for (const [id, channel] of this.channels) {
      if (channel.fields.get('roomId') === roomId) this.channels.delete(id);
    }
  }

  private read(reader: ByteReader): Decoded {
    const head = readHead(reader);
    const { channel: id, tables } = head;
    const before = tables ? undefined : this.channels.get(id);
    if (before && head.seq !== before.seq + 1)
      return { kind: 'gap', roomId: String(before.fields.get('roomId')) };

    const channel = tables ? readKeyframe(reader, head, tables) : before && readDelta(reader, head, before);
    if (!channel) throw new FrameError('no keyframe came before it');
    reader.end();
    const snapshot = toSnapshot(channel, before?.fields.get('stage'));
    if (!before) this.forget(snapshot.roomId);
    this.channels.set(id, channel);
    return { kind: 'snapshot', snapshot };
  }
}
