import { shortWay, TAU } from '@fairground/engine';
import type { AsteroidsEntity, AsteroidsView } from '../spec.ts';
import type { Key } from '@fairground/protocol';
import { DEGREE } from '../rules/field.ts';

export function entitiesOf<Kind extends AsteroidsEntity['kind']>(view: AsteroidsView, kind: Kind) {
  return view.entities.filter((entity): entity is AsteroidsEntity<Kind> => entity.kind === kind);
}

export function shipOf(view: AsteroidsView, seat = 0) {
  return entitiesOf(view, 'ship').find((ship) => ship.seat === seat);
}

const SHOT_SPEED = 490;
const SHOT_RANGE = 520;

/**
 * Turns to the most pressing target, leads it and shoots. `held` is what it gave last time, since a shot needs a fresh
 * press. `roam` makes it fly at far targets.
 */
export function pilot(view: AsteroidsView, seat: number, held: readonly Key[], roam = false) {
  const ship = shipOf(view, seat);
  if (!ship) return [];
  const [target] = [...entitiesOf(view, 'rock'), ...entitiesOf(view, 'saucer')]
    .map((body) => {
      const [x, y] = [shortWay(ship.x, body.x, view.width), shortWay(ship.y, body.y, view.height)];
      const [vx, vy, distance] = [body.vx - ship.vx, body.vy - ship.vy, Math.hypot(x, y)];
      const seconds = distance / SHOT_SPEED;
      const bearing = Math.atan2(y + vy * seconds, x + vx * seconds);
      const error = shortWay(ship.angle, bearing, TAU) / DEGREE;
      const closing = -(x * vx + y * vy) / distance;
      const width = Math.atan2(body.radius, distance) / DEGREE;
      return { distance, error, width, cost: distance - closing + 0.7 * Math.abs(error) };
    })
    .sort((a, b) => a.cost - b.cost);
  if (!target) return [];
  const keys: Key[] = [];
  if (Math.abs(target.error) > 7) keys.push(target.error > 0 ? 'right' : 'left');
  const isAimed = Math.abs(target.error) < target.width + 2;
  if (isAimed && target.distance < SHOT_RANGE && !held.includes('fire')) keys.push('fire');
  if (roam && isAimed && target.distance > 170 && Math.hypot(ship.vx, ship.vy) < 110) keys.push('up');
  return keys;
}
