import { z } from 'zod';
import { TICKS_PER_SECOND } from '../realtime.ts';
import { FrameError, MAX_MAGNITUDE, unzigzag, zigzag, type ByteReader, type ByteWriter } from './bytes.ts';
import type { Baseline, Cells, SentRows } from './sent-rows.ts';

const columnSchema = z.union([
  z.object({
    /** Numbers are sent as whole multiples of this. */
    step: z.number().positive(),
    /** How far the receiver's number may be from the true one. At least, and by default, half a step. */
    tolerance: z.number().optional(),
    /** The column that says how much this one changes a second. */
    rate: z.string().optional(),
  }),
  /** A word or a flag, sent as its place in this list. */
  z.object({ values: z.array(z.union([z.string(), z.boolean()])).readonly() }),
]);

/** A row's changes are a bit mask in one 32-bit number. */
const MAX_COLUMNS = 30;

const tableSchema = z
  .record(z.string(), columnSchema)
  .refine((table) => Object.keys(table).length <= MAX_COLUMNS);
export const tablesSchema = z.record(z.string(), tableSchema);

/** Describes a list of rows. Each row has a unique whole `id`, and may lack any column. */
export type Table = z.infer<typeof tableSchema>;
export type Tables = z.infer<typeof tablesSchema>;

interface Column {
  name: string;
  index: number;
  step: number;
  tolerance: number;
  /** How far the prediction may be out before a frame is sent for this column alone. */
  slack: number;
  values: readonly unknown[] | undefined;
  rateIndex: number;
}

/** A predicted column's slack, in tolerances. For a body's place that is two pixels. */
const SLACK_TOLERANCES = 8;
/** A rate's slack is the error that would use up its column's slack in this time. */
const RATE_SLACK_SECONDS = 0.1;

/** Turns one table's rows into cells and back. Both ends run the same prediction, so they agree exactly. */
export class RowCodec {
  private readonly columns: Column[];
  /** The key that a row last had at each place, with its column if it is one. */
  private readonly lastKeys: { name: string; column: Column | undefined }[] = [];

  constructor(table: Table) {
    const names = Object.keys(table);
    this.columns = Object.entries(table).map(([name, column], index) =>
      'values' in column
        ? { name, index, step: 1, tolerance: 0, slack: 0, values: column.values, rateIndex: -1 }
        : {
            name,
            index,
            step: column.step,
            tolerance: Math.max(column.tolerance ?? 0, column.step / 2),
            slack: 0,
            values: undefined,
            rateIndex: names.findIndex((other) => other === column.rate),
          },
    );
    for (const column of this.columns) {
      const rate = this.columns[column.rateIndex];
      if (!rate) continue;
      column.slack = SLACK_TOLERANCES * column.tolerance;
      rate.slack = column.slack / RATE_SLACK_SECONDS;
    }
  }

  /** The cells of a row that has not been sent yet. */
  blank(): Cells {
    return this.columns.map(() => null);
  }

  quantize(row: Record<string, unknown>): Cells {
    return this.columns.map(({ name, step, values }) => {
      const value = row[name];
      if (value === undefined) return null;
      const cell = values
        ? values.indexOf(value)
        : typeof value === 'number'
          ? Math.round(value / step)
          : NaN;
      if (!(Math.abs(cell) <= MAX_MAGNITUDE) || (values && cell < 0)) {
        throw new RangeError(`The frame column "${name}" cannot hold ${JSON.stringify(value)}`);
      }
      return cell;
    });
  }

  predict({ tick: since, cells }: Baseline, tick: number): Cells {
    return this.columns.map((column) => {
      const cell = cells[column.index] ?? null;
      if (cell === null || column.rateIndex < 0) return cell;
      return cell + this.drift(column, cells[column.rateIndex] ?? 0, tick - since);
    });
  }

  /** Whether the receiver's prediction is still close enough, so that the row need not be sent. */
  holds(
    sent: SentRows,
    place: number,
    tick: number,
    row: Record<string, unknown>,
    withSlack = false,
  ): boolean {
    let unmatched = 0;
    for (let index = 0; index < this.columns.length; index++)
      if (!Number.isNaN(sent.cell(place, index))) unmatched++;
    // This runs for every row of every frame. Walking the row's own keys is much faster than asking it for each column.
    let key = 0;
    for (const name in row) {
      const value = row[name];
      const column = this.columnAt(key++, name);
      if (!column || value === undefined) continue;
      let cell = sent.cell(place, column.index);
      if (column.rateIndex >= 0)
        cell += this.drift(column, sent.cell(place, column.rateIndex) || 0, tick - sent.tick(place));
      const allowed = withSlack ? Math.max(column.slack, column.tolerance) : column.tolerance;
      const isClose = column.values
        ? column.values[cell] === value
        : typeof value === 'number' && Math.abs(cell * column.step - value) <= allowed;
      if (!isClose) return false;
      unmatched--;
    }
    return unmatched === 0;
  }

  toRow(id: number, cells: Cells): Record<string, unknown> {
    const row: Record<string, unknown> = { id };
    this.columns.forEach(({ name, step, values }, index) => {
      const cell = cells[index] ?? null;
      if (cell === null) return;
      if (values && values[cell] === undefined) throw new FrameError(`"${name}" is not in its list`);
      row[name] = values ? values[cell] : cell * step;
    });
    return row;
  }

  /** A mask of the cells that differ, then each as its difference plus one, or as 0 if the row now lacks it. */
  writeChanges(writer: ByteWriter, from: Cells, to: Cells): void {
    writer.uint(
      to.reduce<number>((mask, cell, index) => (cell === from[index] ? mask : mask | (1 << index)), 0),
    );
    to.forEach((cell, index) => {
      if (cell !== from[index]) writer.uint(cell === null ? 0 : zigzag(cell - (from[index] ?? 0)) + 1);
    });
  }

  readChanges(reader: ByteReader, from: Cells): Cells {
    const mask = reader.uint();
    if (mask >= 2 ** from.length) throw new FrameError('a row has an unknown column');
    return from.map((cell, index) => {
      if ((mask & (1 << index)) === 0) return cell;
      const code = reader.uint();
      return code === 0 ? null : (cell ?? 0) + unzigzag(code - 1);
    });
  }

  private columnAt(place: number, name: string): Column | undefined {
    const key = this.lastKeys[place];
    if (key?.name === name) return key.column;
    const column = this.columns.find((each) => each.name === name);
    this.lastKeys[place] = { name, column };
    return column;
  }

  /** How many steps a column moves on in some ticks, at the rate in its rate's cell. */
  private drift(column: Column, rate: number, ticks: number): number {
    const perSecond = rate * (this.columns[column.rateIndex]?.step ?? 0);
    return Math.round((perSecond * ticks) / TICKS_PER_SECOND / column.step);
  }
}
