import { z, type Wall } from 'fairground/game';

const CELLS_PER_DIGIT = 4;
const HEX = 16;

/** A grid of square cells, each rock or air. All that lies beyond it is rock. */
export const cavernMapSchema = z.object({
  columns: z.int().min(1),
  rows: z.int().min(1),
  /** A cell's side, in pixels. */
  cell: z.number().positive(),
  /** Row by row from the top left, four cells to a hex digit, highest bit first. A set bit is rock. */
  rock: z.string(),
});
export type CavernMap = z.infer<typeof cavernMapSchema>;

/** A map unpacked: 1 for each cell of rock, and 0 for air. */
export interface CavernGrid extends Omit<CavernMap, 'rock'> {
  rock: Uint8Array;
}

export function packCavern({ columns, rows, cell, rock }: CavernGrid): CavernMap {
  const digits: string[] = [];
  for (let first = 0; first < rock.length; first += CELLS_PER_DIGIT) {
    let digit = 0;
    for (let bit = 0; bit < CELLS_PER_DIGIT; bit++) digit = 2 * digit + (rock[first + bit] ?? 1);
    digits.push(digit.toString(HEX));
  }
  return { columns, rows, cell, rock: digits.join('') };
}

export function unpackCavern({ columns, rows, cell, rock: digits }: CavernMap): CavernGrid {
  const rock = new Uint8Array(columns * rows);
  for (let first = 0; first < rock.length; first += CELLS_PER_DIGIT) {
    const digit = parseInt(digits.charAt(first / CELLS_PER_DIGIT), HEX);
    for (let bit = 0; bit < CELLS_PER_DIGIT; bit++)
      rock[first + bit] = (digit >> (CELLS_PER_DIGIT - 1 - bit)) & 1;
  }
  return { columns, rows, cell, rock };
}

export function isRock({ columns, rows, rock }: CavernGrid, column: number, row: number): boolean {
  return column < 0 || row < 0 || column >= columns || row >= rows || rock[row * columns + column] === 1;
}

/** A square's corners, and the middles of the sides that follow them, clockwise from the top left. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;
const MIDDLES = [
  [0.5, 0],
  [1, 0.5],
  [0.5, 1],
  [0, 0.5],
] as const;

/**
 * The rock's face within the square whose corners are the centres of this cell and of the three to its right and
 * below. It runs halfway between rock and air (marching squares), with the rock on its right.
 */
export function rockFaces(grid: CavernGrid, column: number, row: number): Wall[] {
  const solid = CORNERS.map(([right, down]) => isRock(grid, column + right, row + down));
  const faces: Wall[] = [];
  MIDDLES.forEach((from, side) => {
    if (!solid[side] || solid[(side + 1) % 4]) return;
    let last = side + 1;
    while (!solid[(last + 1) % 4]) last++;
    const to = MIDDLES[last % 4] ?? from;
    const [x, y] = [column + 0.5, row + 0.5];
    faces.push({
      x1: (x + from[0]) * grid.cell,
      y1: (y + from[1]) * grid.cell,
      x2: (x + to[0]) * grid.cell,
      y2: (y + to[1]) * grid.cell,
      radius: 0,
    });
  });
  return faces;
}
