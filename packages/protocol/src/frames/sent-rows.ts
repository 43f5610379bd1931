/** A row's columns in steps, with null for one that it lacks. */
export type Cells = (number | null)[];

/** What both ends know about a row: its cells as they stood at a tick. */
export interface Baseline {
  tick: number;
  cells: Cells;
}

/** A row's id and tick come before its cells. */
const HEAD = 2;
const FIRST_CAPACITY = 16;

/**
 * The baselines of one table, in the order in which their rows appeared. They lie in one block of numbers, with NaN for
 * a cell that is lacking: with hundreds of rooms, fetching an object for each row from memory took longer than encoding it.
 */
export class SentRows {
  size = 0;
  private numbers: Float64Array;
  private readonly stride: number;

  constructor(columns: number) {
    this.stride = HEAD + columns;
    this.numbers = new Float64Array(FIRST_CAPACITY * this.stride);
  }

  id(place: number): number {
    return this.numbers[place * this.stride] ?? NaN;
  }

  tick(place: number): number {
    return this.numbers[place * this.stride + 1] ?? NaN;
  }

  cell(place: number, column: number): number {
    return this.numbers[place * this.stride + HEAD + column] ?? NaN;
  }

  /** A row's place, or -1. Rows nearly always keep their order, so the search starts where it is expected. */
  find(id: number, expected: number): number {
    for (let place = expected; place < this.size; place++) if (this.id(place) === id) return place;
    for (let place = 0; place < expected; place++) if (this.id(place) === id) return place;
    return -1;
  }

  get(place: number): Baseline {
    const cells: Cells = [];
    for (let column = 0; column < this.stride - HEAD; column++) {
      const cell = this.cell(place, column);
      cells.push(Number.isNaN(cell) ? null : cell);
    }
    return { tick: this.tick(place), cells };
  }

  /** A place of -1 adds a row. */
  set(place: number, id: number, { tick, cells }: Baseline): void {
    const start = (place < 0 ? this.size++ : place) * this.stride;
    if (start === this.numbers.length) {
      const larger = new Float64Array(2 * start);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    this.numbers[start] = id;
    this.numbers[start + 1] = tick;
    cells.forEach((cell, column) => (this.numbers[start + HEAD + column] = cell ?? NaN));
  }

  /** Drops the rows that are not among these, and gives their ids. */
  keep(ids: Set<number>): number[] {
    const gone: number[] = [];
    for (let place = 0; place < this.size; place++) {
      const start = place * this.stride;
      if (!ids.has(this.id(place))) gone.push(this.id(place));
      else if (gone.length > 0)
        this.numbers.copyWithin(start - gone.length * this.stride, start, start + this.stride);
    }
    this.size -= gone.length;
    return gone;
  }
}
