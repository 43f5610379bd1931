// Stays still, turns to the nearest rock or saucer, and fires a little ahead of it.
// Ideas: shoot first at what is coming towards you. Look across the edges too.
// Dodge with "up", or jump with "special" when a hit is certain.
import { createInterface } from 'node:readline';

const SHOT_SPEED = 490; // pixels a second
const AIMED = 0.12; // radians: about half of what the ship turns between two snapshots

function distance(a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  return Math.sqrt(dx * dx + dy * dy);
}

function steer(ship, things, justFired) {
  const targets = things.filter((thing) => thing.kind === 'rock' || thing.kind === 'saucer');
  const target = targets.sort((a, b) => distance(ship, a) - distance(ship, b))[0];
  if (!target) return [];

  // Aim at where it will be when the shot arrives.
  const seconds = distance(ship, target) / SHOT_SPEED;
  const dx = target.x + target.vx * seconds - ship.x;
  const dy = target.y + target.vy * seconds - ship.y;
  let turn = Math.atan2(dy, dx) - ship.angle;
  if (turn < -Math.PI) turn += 2 * Math.PI; // the other way round is shorter

  const keys = [];
  if (Math.abs(turn) > AIMED) keys.push(turn < 0 ? 'left' : 'right');
  // One shot a press, so let go in between.
  if (Math.abs(turn) < 2 * AIMED && !justFired) keys.push('fire');
  return keys;
}

let keys = [];
for await (const line of createInterface({ input: process.stdin })) {
  const { seat, view } = JSON.parse(line);
  const ship = view.entities.find((thing) => thing.kind === 'ship' && thing.seat === seat);
  keys = ship ? steer(ship, view.entities, keys.includes('fire')) : [];
  console.log(JSON.stringify(keys));
}
