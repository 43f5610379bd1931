import {
  clamp,
  distance,
  random,
  randomBetween,
  randomInt,
  sin,
  TAU,
  type Point,
  type Stream,
} from 'fairground/game';
import { EGG_COUNT } from '../spec.ts';
import type { CavernGrid } from '../map.ts';
import { centreOf, openAir, stepsTo, UNREACHED, weathered } from './rock.ts';

// Lengths in this file are in cells.
const COLUMNS = 100;
const ROWS = 68;
const CELL_PIXELS = 40;
/** Chambers and passages keep this far from the map's edge, which leaves rock round the hollows too. */
const RIM = 4;
const LOWEST_ROW = ROWS - 1 - RIM;
/** Chambers stand on a lattice of this many each way, and stray from it by up to `STRAY`. */
const LATTICE = 4;
const MARGIN = { x: 14, y: 10 };
const STRAY = { x: 5, y: 2 };
const LOBES = 3;
/** This many chambers are great halls, with a rock hanging in the middle. */
const HALLS = 3;
const HALL = { x: 9.5, y: 6.2 };
const ISLAND = { x: 2.8, y: 1.7 };
/** The half widths of a hollow's rows, from the top. The last two are below the floor. */
const HOLLOW = [2, 3, 3, 2, 1];
const GROUND = { x: 4, y: 4 };
/** The narrowest passage still has open air all along it. */
const PASSAGE = { radius: 2.7, swell: 0.4, bend: 0.2 };
/** The chance of a passage between neighbours that are already connected. Loops leave a way round a hatchling. */
const LOOP_CHANCE = 0.55;
const MAJORITY = 5;
/** The shortest distance allowed between two eggs, or an egg and the start. */
const APART = 3.5;
/** Open air on either side of the start, for four dragons abreast. */
const START_ROOM = 3;

interface Chamber extends Point {
  size: Point;
  isHall: boolean;
}

export interface Cavern {
  grid: CavernGrid;
  /** See `openAir`. */
  air: CavernGrid;
  /** Cells of open air: where the dragons start, and above each egg. The first egg is in the dragons' own chamber. */
  start: number;
  perches: number[];
}

function shuffled<Item>(stream: Stream, items: Item[]): Item[] {
  const left = [...items];
  return items.flatMap(() => left.splice(randomInt(stream, left.length), 1));
}

function stray(stream: Stream, most: number): number {
  return randomBetween(stream, -most, most);
}

function fillEllipse({ rock }: CavernGrid, { x, y }: Point, size: Point, value: 0 | 1): void {
  const [left, right] = [Math.max(RIM, Math.ceil(x - size.x)), Math.min(COLUMNS - 1 - RIM, x + size.x)];
  for (let row = Math.max(RIM, Math.ceil(y - size.y)); row <= Math.min(LOWEST_ROW, y + size.y); row++) {
    for (let column = left; column <= right; column++) {
      const [across, down] = [(column - x) / size.x, (row - y) / size.y];
      if (across * across + down * down <= 1) rock[row * COLUMNS + column] = value;
    }
  }
}

function placeChambers(stream: Stream): Chamber[] {
  const along = (place: number, length: number, margin: number): number =>
    margin + (place * (length - 1 - 2 * margin)) / (LATTICE - 1);
  return Array.from({ length: LATTICE * LATTICE }, (_, index) => ({
    x: Math.round(along(index % LATTICE, COLUMNS, MARGIN.x) + stray(stream, STRAY.x)),
    y: Math.round(along(Math.floor(index / LATTICE), ROWS, MARGIN.y) + stray(stream, STRAY.y)),
    size: { x: randomBetween(stream, 6, 8.5), y: randomBetween(stream, 3.4, 4.4) },
    isHall: false,
  }));
}

/** A random spanning tree of the lattice (Kruskal's), and some loops. */
function linkChambers(stream: Stream, chambers: Chamber[]): [Chamber, Chamber][] {
  const neighbours = chambers.flatMap((chamber, index) =>
    [(index + 1) % LATTICE === 0 ? undefined : chambers[index + 1], chambers[index + LATTICE]]
      .filter((other) => other !== undefined)
      .map((other): [Chamber, Chamber] => [chamber, other]),
  );
  const joinedTo = new Map<Chamber, Chamber>();
  const rootOf = (chamber: Chamber): Chamber => {
    const parent = joinedTo.get(chamber);
    return parent ? rootOf(parent) : chamber;
  };
  return shuffled(stream, neighbours).filter(([from, to]) => {
    if (rootOf(from) === rootOf(to)) return random(stream) < LOOP_CHANCE;
    joinedTo.set(rootOf(from), rootOf(to));
    return true;
  });
}

function digChamber(stream: Stream, grid: CavernGrid, chamber: Chamber): void {
  const { x, y, size } = chamber;
  fillEllipse(grid, chamber, size, 0);
  for (let lobe = 0; lobe < LOBES; lobe++) {
    const centre = { x: x + stray(stream, 0.8 * size.x), y: y + randomBetween(stream, -0.7, 0.2) * size.y };
    fillEllipse(grid, centre, { x: randomBetween(stream, 2, 4), y: randomBetween(stream, 2, 3.4) }, 0);
  }
}

/** It winds in an arc or an S, and swells and narrows on the way. */
function digPassage(stream: Stream, grid: CavernGrid, from: Point, to: Point): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [arc, twist] = [stray(stream, PASSAGE.bend / 2), stray(stream, PASSAGE.bend / 2)];
  const phase = randomBetween(stream, 0, TAU);
  const steps = Math.ceil(distance(from, to));
  for (let step = 0; step <= steps; step++) {
    const share = step / steps;
    const aside = arc * sin(Math.PI * share) + twist * sin(TAU * share);
    const radius = PASSAGE.radius + PASSAGE.swell * sin(phase + 2 * TAU * share);
    const centre = {
      x: from.x + dx * share - dy * aside,
      y: clamp(from.y + dy * share + dx * aside, RIM + 2, LOWEST_ROW - 2),
    };
    fillEllipse(grid, centre, { x: radius, y: radius }, 0);
  }
}

/** How much of the ground round a hollow at this cell of floor would be rock. */
function firmness({ rock }: CavernGrid, floor: number): number {
  let solid = 0;
  for (let down = 0; down < GROUND.y; down++) {
    for (let across = -GROUND.x; across <= GROUND.x; across++)
      solid += rock[floor + down * COLUMNS + across] ?? 1;
  }
  return solid;
}

/** The firmest part of a chamber's floor. */
function findSite(grid: CavernGrid, { x, y, size }: Chamber): number {
  let best = { floor: 0, firmness: -1 };
  for (let column = x - Math.floor(size.x) + 2; column <= x + size.x - 2; column++) {
    let row = y;
    while (grid.rock[row * COLUMNS + column] === 0 && row < y + size.y + 2) row++;
    const floor = row * COLUMNS + column;
    const site = { floor, firmness: firmness(grid, floor) };
    if (row > y && site.firmness > best.firmness) best = site;
  }
  return best.floor;
}

/**
 * Eggs lie in hollows, so that a dragon seldom swallows one in passing. Every chamber has a hollow, so the map does not
 * tell which of them hold one.
 */
function digHollows(grid: CavernGrid, chambers: Chamber[]): number[] {
  const floors = chambers.map((chamber) => findSite(grid, chamber));
  return floors.map((floor) => {
    HOLLOW.forEach((half, depth) => {
      const middle = floor + (depth + 2 - HOLLOW.length) * COLUMNS;
      grid.rock.fill(0, middle - half, middle + half + 1);
    });
    const bed = floor + 2 * COLUMNS;
    grid.rock.fill(1, bed - 1, bed + 2);
    return floor;
  });
}

/** It has a perch in every chamber. */
function dig(stream: Stream): Cavern {
  const rough = { columns: COLUMNS, rows: ROWS, cell: CELL_PIXELS, rock: new Uint8Array(COLUMNS * ROWS) };
  rough.rock.fill(1);
  const lattice = placeChambers(stream);
  const chambers = shuffled(stream, lattice);
  for (const hall of chambers.slice(1, 1 + HALLS)) Object.assign(hall, { size: HALL, isHall: true });

  for (const chamber of chambers) digChamber(stream, rough, chamber);
  for (const [from, to] of linkChambers(stream, lattice)) digPassage(stream, rough, from, to);
  for (const chamber of chambers) if (chamber.isHall) fillEllipse(rough, chamber, ISLAND, 1);

  const grid = weathered(rough, MAJORITY);
  const perches = digHollows(grid, chambers);
  const { x = 0, y = 0 } = chambers[0] ?? {};
  const start = y * COLUMNS + x;
  stepsTo(grid, [start]).forEach((steps, index) => {
    if (steps === UNREACHED) grid.rock[index] = 1;
  });
  return { grid, air: openAir(grid), start, perches };
}

/** Where chambers run into each other, one hollow can spoil another. */
function isSound({ grid, air, start, perches }: Cavern): boolean {
  const steps = stepsTo(air, [start]);
  const places = [start, ...perches].map((cell) => centreOf(grid, cell));
  return (
    !air.rock.subarray(start - START_ROOM, start + START_ROOM + 1).includes(1) &&
    perches.every((perch) => steps[perch] !== UNREACHED && grid.rock[perch + 2 * COLUMNS] === 1) &&
    places.every((place) =>
      places.every((other) => other === place || distance(place, other) > APART * CELL_PIXELS),
    )
  );
}

export function digCavern(stream: Stream): Cavern {
  for (;;) {
    const cavern = dig(stream);
    if (!isSound(cavern)) continue;
    const perches = [...cavern.perches.slice(0, 1), ...shuffled(stream, cavern.perches.slice(1))];
    return { ...cavern, perches: perches.slice(0, EGG_COUNT) };
  }
}
