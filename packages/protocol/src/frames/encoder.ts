import { TICKS_PER_SPARSE_FRAME } from '../realtime.ts';
import type { RawSnapshot, Seat } from '../snapshot.ts';
import { ByteWriter, zigzag } from './bytes.ts';
import { isRecord, SentFields, type Change } from './fields.ts';
import { CODEC_VERSION, FRAME_KINDS, KINDS_PER_VERSION, VIEW_PREFIX } from './format.ts';
import { SentRows } from './sent-rows.ts';
import { RowCodec, type Table, type Tables } from './table.ts';

type Row = Record<string, unknown> & { id: number };

function isRow(value: unknown): value is Row {
  return isRecord(value) && typeof value.id === 'number';
}

/** Stored frames leave out who played and in which room, so that a name can be erased and an unlisted id stays secret. */
type Edition = 'live' | 'stored';
const LIVE_ONLY = ['roomId', 'queue', 'creatorId'];

function toStored(changes: Change[], seats: readonly Seat[]): Change[] {
  return changes.flatMap((change): Change[] => {
    const [name] = change;
    if (name !== 'seats') return LIVE_ONLY.includes(name) ? [] : [change];
    return [[name, seats.map(({ connected, ready, left, emblem }) => ({ connected, ready, left, emblem }))]];
  });
}

/** A game's rooms share their codecs, which keeps those in the processor's cache. */
const codecs = new WeakMap<Table, RowCodec>();

function codecOf(table: Table): RowCodec {
  const codec = codecs.get(table) ?? new RowCodec(table);
  codecs.set(table, codec);
  return codec;
}

interface SentTable {
  name: string;
  codec: RowCodec;
  sent: SentRows;
}

/** Encodes one room's snapshots, once for all its viewers. It never changes a snapshot, and nor may its caller. */
export class FrameEncoder {
  private readonly sentTables: SentTable[];
  private readonly own = new SentFields('', ['view', 'seq']);
  private readonly inView: SentFields;
  private seats: readonly Seat[] = [];
  private seq = 0;
  private tick = 0;

  /** The channel stands in for the room's id, which would be most of a small frame. */
  constructor(
    private readonly channel: number,
    private readonly tables: Tables,
  ) {
    this.inView = new SentFields(VIEW_PREFIX, ['tick', ...Object.keys(tables)]);
    this.sentTables = Object.entries(tables).map(([name, table]) => ({
      name,
      codec: codecOf(table),
      sent: new SentRows(Object.keys(table).length),
    }));
  }

  /** The change from the snapshot before, whose `seq` is one less. */
  delta(snapshot: RawSnapshot): Record<Edition, string> {
    const { view } = snapshot;
    if (!isRecord(snapshot) || !isRecord(view)) throw new TypeError('A view must be an object');
    const changes: Change[] = [];
    this.own.update(snapshot, changes);
    this.inView.update(view, changes);
    const ticks = Number(view.tick ?? 0) - this.tick;
    this.tick += ticks;
    this.seq = snapshot.seq;
    this.seats = snapshot.seats;
    const rows = new ByteWriter();
    for (const table of this.sentTables) this.writeRows(rows, table, view[table.name]);

    const assemble = (fields: Change[]): string => {
      const writer = this.begin(fields.length > 0 ? FRAME_KINDS.rowsAndFields : FRAME_KINDS.rows);
      writer.uint(zigzag(ticks));
      if (fields.length > 0) writer.text(JSON.stringify(fields));
      writer.append(rows);
      return writer.toBase64();
    };
    const live = assemble(changes);
    return { live, stored: changes.length === 0 ? live : assemble(toStored(changes, this.seats)) };
  }

  /** Whether a receiver that moves things on by itself can do without this view. */
  isPredictable(view: unknown): boolean {
    if (!isRecord(view)) return false;
    const tick = Number(view.tick);
    if (tick - this.tick >= TICKS_PER_SPARSE_FRAME || !this.inView.holds(view)) return false;
    for (const { name, codec, sent } of this.sentTables) {
      const rows = view[name];
      // Nobody is waiting to hear that an event has expired.
      if (!Array.isArray(rows) || (rows.length !== sent.size && name !== 'events')) return false;
      let expected = 0;
      for (const row of rows) {
        if (!isRow(row)) return false;
        const place = sent.find(row.id, expected++);
        if (place < 0 || !codec.holds(sent, place, tick, row, true)) return false;
      }
    }
    return true;
  }

  /** All that a new receiver needs to show the latest snapshot, and to follow the deltas after it. */
  keyframe(edition: Edition): string {
    const all = [...this.own.all(), ...this.inView.all()];
    const fields = edition === 'live' ? all : toStored(all, this.seats);
    const writer = this.begin(FRAME_KINDS.keyframe);
    writer.uint(this.tick);
    writer.text(JSON.stringify([this.tables, fields]));
    for (const { codec, sent } of this.sentTables) {
      writer.uint(sent.size);
      for (let place = 0; place < sent.size; place++) {
        writer.uint(sent.id(place));
        writer.uint(sent.tick(place));
        codec.writeChanges(writer, codec.blank(), sent.get(place).cells);
      }
    }
    return writer.toBase64();
  }

  private begin(kind: number): ByteWriter {
    const writer = new ByteWriter();
    writer.uint(CODEC_VERSION * KINDS_PER_VERSION + kind);
    writer.uint(this.channel);
    writer.uint(this.seq);
    return writer;
  }

  private writeRows(writer: ByteWriter, { name, codec, sent }: SentTable, rows: unknown): void {
    if (!Array.isArray(rows) || !rows.every(isRow))
      throw new TypeError(`The view's ${name} must be rows with ids`);
    const { tick } = this;
    const changed: Row[] = [];
    let kept = 0;
    for (const row of rows) {
      const place = sent.find(row.id, kept);
      if (place >= 0) kept++;
      if (place < 0 || !codec.holds(sent, place, tick, row)) changed.push(row);
    }
    const gone = kept === sent.size ? [] : sent.keep(new Set(rows.map((row) => row.id)));

    // The low bit says whether removals follow, so a quiet table costs one byte.
    writer.uint(2 * changed.length + Math.sign(gone.length));
    if (gone.length > 0) writer.uint(gone.length);
    for (const id of gone) writer.uint(id);
    for (const row of changed) {
      const place = sent.find(row.id, 0);
      const cells = codec.quantize(row);
      writer.uint(row.id);
      codec.writeChanges(writer, place < 0 ? codec.blank() : codec.predict(sent.get(place), tick), cells);
      sent.set(place, row.id, { tick, cells });
    }
  }
}
