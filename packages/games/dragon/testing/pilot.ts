import { distance, type Point } from '@fairground/engine';
import type { Body, Key } from '@fairground/protocol';
import type { CavernGrid, CavernMap } from '../map.ts';
import { cellAt, centreOf, gridOf, nextCell, openAir, stepsTo, UNREACHED } from '../rules/rock.ts';

/** The sine of 22.5°: past it, a direction needs that axis's key. */
const SECTOR = 0.38;
/** How long a dragon coasts once its keys are let go. */
const COAST_SECONDS = 0.15;
/** Pixels above an egg: where it waits, and where it drops from. */
const HOVER = 150;
const POUNCE = 90;

function keysToward(from: Body, to: Point): Key[] {
  const [dx, dy] = [to.x - from.x - from.vx * COAST_SECONDS, to.y - from.y - from.vy * COAST_SECONDS];
  const least = Math.max(8, SECTOR * Math.hypot(dx, dy));
  const keys: Key[] = [];
  if (Math.abs(dy) > least) keys.push(dy < 0 ? 'up' : 'down');
  if (Math.abs(dx) > least) keys.push(dx < 0 ? 'left' : 'right');
  return keys;
}

/** Finds the keys that fly a dragon through a cavern. It reads only the map that every client has. */
export class Navigator {
  readonly air: CavernGrid;
  private readonly fields = new Map<number, Uint16Array>();

  constructor(map: CavernMap) {
    this.air = openAir(gridOf(map));
  }

  /** The cell of open air nearest to a place. */
  cellNear(place: Point) {
    const { air } = this;
    const here = cellAt(air, place);
    if (!air.rock[here]) return here;
    const span = [-3, -2, -1, 0, 1, 2, 3];
    const around = span.flatMap((down) => span.map((across) => here + down * air.columns + across));
    const gap = (cell: number) => distance(centreOf(air, cell), place);
    return around.filter((cell) => air.rock[cell] === 0).sort((a, b) => gap(a) - gap(b))[0] ?? here;
  }

  field(place: Point) {
    const goal = this.cellNear(place);
    const field = this.fields.get(goal) ?? stepsTo(this.air, [goal]);
    this.fields.set(goal, field);
    return field;
  }

  stepsBetween(from: Point, to: Point) {
    return this.field(to)[this.cellNear(from)] ?? UNREACHED;
  }

  keysTo(dragon: Body, place: Point): Key[] {
    const field = this.field(place);
    let cell = this.cellNear(dragon);
    if ((field[cell] ?? UNREACHED) <= 1) return keysToward(dragon, place);
    for (let step = 0; step < 2; step++) cell = nextCell(this.air, field, cell);
    return keysToward(dragon, centreOf(this.air, cell));
  }

  /** Flies to an egg, hovers over it until it is ripe, and then drops on it. */
  keysToEat(dragon: Body, egg: Point, isRipe: boolean): Key[] {
    if (isRipe && distance(dragon, egg) < POUNCE + 30) return keysToward(dragon, egg);
    return this.keysTo(dragon, { x: egg.x, y: egg.y - (isRipe ? POUNCE : HOVER) });
  }
}
