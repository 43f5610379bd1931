import type { RawSnapshot, Seat } from '../snapshot.ts';
import { ByteWriter, zigzag } from './bytes.ts';
import { CODEC_VERSION, FRAME_KINDS, KINDS_PER_VERSION, VIEW_PREFIX } from './format.ts';
import { RowCodec, type Baseline, type Tables } from './table.ts';

type Row = Record<string, unknown> & { id: number };

function isRow(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && 'id' in value && typeof value.id === 'number';
}

type Change = [name: string, value?: unknown];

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

interface SentTable {
  name: string;
  codec: RowCodec;
  baselines: Map<number, Baseline>;
}

/** Encodes one room's snapshots, once for all its viewers. It never changes a snapshot, and nor may its caller. */
export class FrameEncoder {
  private readonly sentTables: SentTable[];
  private sentFields = new Map<string, unknown>();
  private seats: readonly Seat[] = [];
  private seq = 0;
  private tick = 0;

  /** The channel stands in for the room's id, which would be most of a small frame. */
  constructor(
    private readonly channel: number,
    private readonly tables: Tables,
  ) {
    this.sentTables = Object.entries(tables).map(([name, table]) => ({
      name,
      codec: new RowCodec(table),
      baselines: new Map(),
    }));
  }

  /** The change from the snapshot before, whose `seq` is one less. */
  delta(snapshot: RawSnapshot): Record<Edition, string> {
    const view: Record<string, unknown> = { ...snapshot.view };
    const changes = this.changeFields(snapshot, view);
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
    const fields = edition === 'live' ? [...this.sentFields] : toStored([...this.sentFields], this.seats);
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

  /** Whatever is not in a table goes whole when it changes: `[name, value]`, or `[name]` when it is gone. */
  private changeFields(snapshot: RawSnapshot, view: Record<string, unknown>): Change[] {
    const fields = new Map<string, unknown>();
    for (const [name, value] of Object.entries(snapshot)) {
      if (value !== undefined && name !== 'view' && name !== 'seq') fields.set(name, value);
    }
    for (const [name, value] of Object.entries(view)) {
      if (value !== undefined && name !== 'tick' && !(name in this.tables))
        fields.set(VIEW_PREFIX + name, value);
    }
    const changes: Change[] = [];
    for (const [name, value] of fields) {
      const sent = this.sentFields.get(name);
      if (value !== sent && JSON.stringify(value) !== JSON.stringify(sent)) changes.push([name, value]);
    }
    for (const name of this.sentFields.keys()) if (!fields.has(name)) changes.push([name]);
    this.sentFields = fields;
    return changes;
  }

  private writeRows(writer: ByteWriter, { name, codec, baselines }: SentTable, rows: unknown): void {
    if (!Array.isArray(rows) || !rows.every(isRow))
      throw new TypeError(`The view's ${name} must be rows with ids`);
    const ids = new Set(rows.map((row) => row.id));
    const gone = [...baselines.keys()].filter((id) => !ids.has(id));
    const changed = rows.filter((row) => {
      const baseline = baselines.get(row.id);
      return !baseline || !codec.holds(baseline, this.tick, row);
    });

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
