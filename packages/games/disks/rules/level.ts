import {
  cos,
  createStream,
  distance,
  distanceToWall,
  hypot,
  noNegativeZero,
  random,
  randomBetween,
  randomInt,
  randomItem,
  sin,
  TAU,
  type Point,
  type Wall,
} from 'fairground/game';
import type { DiskPiece } from '../spec.ts';
import { BOX, flyingShips, HEIGHT, WIDTH, type DisksState, type Ship } from './state.ts';
import { atLevel } from './tuning.ts';

/** All in pixels. */
const SHIP_CLEARANCE = 80;
const PASSAGE_SLACK = 12;
const WALL_SPACING = 90;
const WALL_RADIUS = 9;
const WALL_GRID = 32;
const WALL_HALF_LENGTHS = [64, 96, 128];

/** Nothing dangerous appears where a ship will be within this long, or within this far. */
const LOOKAHEAD_SECONDS = 1;
const MAX_LOOKAHEAD = 240;
const WALL_SLANTS = [0, 0, 1, 2, 2, 3].map((eighths) => (eighths * TAU) / 8);
/** Points along a new wall that are checked. They lie far closer together than `WALL_SPACING`. */
const WALL_PROBES = 8;
/** A piece for which no place is found in this many tries is left out. */
const PLACEMENT_TRIES = 300;
/** Each moving piece gets from this share of its level's speed up to all of it. */
const SLOWEST_SHARE = 0.7;

function pathOf({ x, y, vx, vy, radius }: Ship): Wall {
  const seconds = Math.min(LOOKAHEAD_SECONDS, MAX_LOOKAHEAD / (hypot(vx, vy) || 1));
  return { x1: x, y1: y, x2: x + vx * seconds, y2: y + vy * seconds, radius };
}

function isClear(point: Point, walls: readonly Wall[], gap: number): boolean {
  return walls.every((wall) => distanceToWall(point, wall) >= gap);
}

function isWallClear({ x1, y1, x2, y2, radius }: Wall, others: readonly Wall[]): boolean {
  return Array.from({ length: WALL_PROBES + 1 }, (_, probe) => probe / WALL_PROBES).every((along) =>
    isClear({ x: x1 + (x2 - x1) * along, y: y1 + (y2 - y1) * along }, others, WALL_SPACING + radius),
  );
}

function randomWall({ places }: DisksState): Wall {
  const x = WALL_GRID * randomInt(places, WIDTH / WALL_GRID);
  const y = WALL_GRID * randomInt(places, HEIGHT / WALL_GRID);
  const [slant, half] = [randomItem(places, WALL_SLANTS), randomItem(places, WALL_HALF_LENGTHS)];
  const [dx, dy] = [Math.round(half * cos(slant)), Math.round(half * sin(slant))];
  return { x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy, radius: WALL_RADIUS };
}

/** Walls come in pairs, turned about the centre. No two meet, and none meets the box, so nothing is shut in. */
function placeWallPair(state: DisksState): void {
  const others = [...BOX, ...state.walls, ...flyingShips(state).map(pathOf)];
  for (let tries = 0; tries < PLACEMENT_TRIES; tries++) {
    const wall = randomWall(state);
    const twin = {
      ...wall,
      x1: WIDTH - wall.x1,
      y1: HEIGHT - wall.y1,
      x2: WIDTH - wall.x2,
      y2: HEIGHT - wall.y2,
    };
    if (!isWallClear(wall, others) || !isWallClear(twin, [...others, wall])) continue;
    state.walls.push(wall, twin);
    return;
  }
}

/** A ship fits between any piece and its neighbours, so no hazard can guard a goal. */
function placePiece(state: DisksState, kind: DiskPiece['kind'], radius: number, topSpeed: number): void {
  const { places, pieces, walls, tuning } = state;
  const gap = radius + 2 * tuning.shipRadius + PASSAGE_SLACK;
  const paths = flyingShips(state).map(pathOf);
  for (let tries = 0; tries < PLACEMENT_TRIES; tries++) {
    const at = { x: randomBetween(places, gap, WIDTH - gap), y: randomBetween(places, gap, HEIGHT - gap) };
    if (!isClear(at, paths, radius + SHIP_CLEARANCE) || !isClear(at, walls, gap)) continue;
    if (pieces.some((piece) => distance(piece, at) < gap + piece.radius)) continue;
    const heading = TAU * random(places);
    const speed = topSpeed * randomBetween(places, SLOWEST_SHARE, 1);
    const [vx, vy] = [noNegativeZero(speed * cos(heading)), noNegativeZero(speed * sin(heading))];
    pieces.push({ id: state.nextId++, kind, ...at, vx, vy, radius });
    return;
  }
}

/** Clears the field, and lays out the next level around the ships. */
export function startLevel(state: DisksState): void {
  const { tuning } = state;
  const level = ++state.level;
  state.walls = [];
  state.pieces = [];
  const placeEach = (kind: string, count: number, place: () => void): void => {
    for (let left = count; left >= 1; left--) {
      // Each piece has its own stream, so moving one to avoid a ship does not move the others.
      state.places = createStream(state.places.seed, `${kind}:${level}:${Math.floor(left)}`);
      place();
    }
  };
  placeEach('walls', atLevel(tuning.wallPairs, level), () => placeWallPair(state));
  placeEach('goal', atLevel(tuning.goals, level), () =>
    placePiece(state, 'goal', tuning.goalRadius, atLevel(tuning.goalSpeed, level)),
  );
  placeEach('hazard', atLevel(tuning.hazards, level), () =>
    placePiece(state, 'hazard', tuning.hazardRadius, atLevel(tuning.hazardSpeed, level)),
  );
}
