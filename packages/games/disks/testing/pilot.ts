import type { DiskShip, DisksStage, DisksView } from '../spec.ts';
import type { Key, Wall } from '@fairground/protocol';

interface Point {
  x: number;
  y: number;
}

const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

function nearestOn({ x1, y1, x2, y2 }: Wall, { x, y }: Point) {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2);
  const share = Math.min(1, Math.max(0, along));
  return { x: x1 + share * (x2 - x1), y: y1 + share * (y2 - y1) };
}

/** The goal, or a point past the end of a wall that is in the way. */
function waypoint(ship: Point, goal: Point, walls: Wall[]) {
  for (let share = 0; share < 1; share += 0.05) {
    const at = { x: ship.x + (goal.x - ship.x) * share, y: ship.y + (goal.y - ship.y) * share };
    const wall = walls.find((candidate) => apart(nearestOn(candidate, at), at) < 20);
    if (!wall) continue;
    const beyond = 55 / Math.hypot(wall.x2 - wall.x1, wall.y2 - wall.y1);
    const [dx, dy] = [(wall.x2 - wall.x1) * beyond, (wall.y2 - wall.y1) * beyond];
    const [first, second] = [
      { x: wall.x1 - dx, y: wall.y1 - dy },
      { x: wall.x2 + dx, y: wall.y2 + dy },
    ];
    const via = (end: Point) => apart(ship, end) + apart(end, goal);
    return via(first) <= via(second) ? first : second;
  }
  return goal;
}

export function shipOf(view: DisksView, seat: number) {
  return view.entities.find((entity): entity is DiskShip => entity.kind === 'ship' && entity.seat === seat);
}

/** Flies at `speed` (px/s) to the nearest piece of a kind, and shies from hazards unless those are its aim. */
export function pilot(
  view: DisksView,
  stage: DisksStage | undefined,
  seat = 0,
  aim = 'goal',
  speed = 260,
): Key[] {
  const ship = shipOf(view, seat);
  if (!ship) return [];
  const [target] = view.entities
    .filter(({ kind }) => kind === aim)
    .sort((a, b) => apart(ship, a) - apart(ship, b));
  if (!target) return [];
  const to = waypoint(ship, target, stage?.walls ?? []);
  const wanted = { x: (to.x - ship.x) / apart(ship, to), y: (to.y - ship.y) / apart(ship, to) };
  for (const hazard of aim === 'goal' ? view.entities.filter(({ kind }) => kind === 'hazard') : []) {
    const soon = { x: hazard.x + (hazard.vx - ship.vx) / 5, y: hazard.y + (hazard.vy - ship.vy) / 5 };
    const fear = Math.max(0, 90 - apart(ship, soon)) / 30 / apart(ship, hazard);
    wanted.x += (ship.x - hazard.x) * fear;
    wanted.y += (ship.y - hazard.y) * fear;
  }
  const toward = (error: number, less: Key, more: Key) =>
    Math.abs(error) < speed / 6 ? [] : [error < 0 ? less : more];
  return [
    ...toward(wanted.y * speed - ship.vy, 'up', 'down'),
    ...toward(wanted.x * speed - ship.vx, 'left', 'right'),
  ];
}
