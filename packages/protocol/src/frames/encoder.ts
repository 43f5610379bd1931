import type { RawSnapshot, Seat } from '../snapshot.ts';
import { ByteWriter, zigzag } from './bytes.ts';
import { isRecord, SentFields, type Change } from './fields.ts';
import { CODEC_VERSION, FRAME_KINDS, KINDS_PER_VERSION, VIEW_PREFIX } from './format.ts';
import { RowCodec, type Baseline, type Table, type Tables } from './table.ts';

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
    return [[name, seats.map(({ connected, ready, left }) => ({ connected, ready, left }))]];
  });
}

function missingFrom(rows: Row[], ids: Iterable<number>): number[] {
  const present = new Set(rows.map((row) => row.id));
  return [...ids].filter((id) => !present.has(id));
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
  baselines: Map<number, Baseline>;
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
      baselines: new Map(),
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

  /** All that a new receiver needs to show the latest snapshot, and to follow the deltas after it. */
  keyframe(edition: Edition): string {
    const all = [...this.own.all(), ...this.inView.all()];
    const fields = edition === 'live' ? all : toStored(all, this.seats);
    const writer = this.begin(FRAME_KINDS.keyframe);
    writer.uint(this.tick);
    writer.text(JSON.stringify([this.tables, fields]));
    for (const { codec, baselines } of this.sentTables) {
      writer.uint(baselines.size);
      for (const [id, baseline] of baselines) {
        writer.uint(id);
        writer.uint(baseline.tick);
        codec.writeChanges(writer, codec.blank(), baseline.cells);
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

  private writeRows(writer: ByteWriter, { name, codec, baselines }: SentTable, rows: unknown): void {
    if (!Array.isArray(rows) || !rows.every(isRow))
      throw new TypeError(`The view's ${name} must be rows with ids`);
    const changed: Row[] = [];
    let kept = 0;
    for (const row of rows) {
      const baseline = baselines.get(row.id);
      if (baseline) kept++;
      if (!baseline || !codec.holds(baseline, this.tick, row)) changed.push(row);
    }
    const gone = kept === baselines.size ? [] : missingFrom(rows, baselines.keys());

    // The low bit says whether removals follow, so a quiet table costs one byte.
    writer.uint(2 * changed.length + Math.sign(gone.length));
    if (gone.length > 0) writer.uint(gone.length);
    for (const id of gone) {
      writer.uint(id);
      baselines.delete(id);
    }
    for (const row of changed) {
      const baseline = baselines.get(row.id);
      const cells = codec.quantize(row);
      writer.uint(row.id);
      codec.writeChanges(writer, baseline ? codec.predict(baseline, this.tick) : codec.blank(), cells);
      baselines.set(row.id, { tick: this.tick, cells });
    }
  }
}
