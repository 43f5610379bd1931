// The nearest goal pulls the ship, and hazards that are close push it away.
// Ideas: it gets stuck behind the walls in stage.walls, so fly round them.
// Use vx and vy to see where a hazard will be. Five quick goals let you smash them.
import { createInterface } from 'node:readline';

const SPEED = 260; // pixels a second
const SHY = 100; // a hazard nearer than this many pixels pushes the ship away

function distance(a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  return Math.max(1, Math.sqrt(dx * dx + dy * dy));
}

function steer(ship, things) {
  const goals = things.filter((thing) => thing.kind === 'goal');
  const nearest = goals.sort((a, b) => distance(ship, a) - distance(ship, b))[0];

  // Add up the pulls and pushes, to get the velocity that we want.
  let [wantX, wantY] = [0, 0];
  for (const thing of things) {
    const gap = distance(ship, thing);
    let pull = thing === nearest ? SPEED : 0;
    if (thing.kind === 'hazard' && gap < SHY) pull = (SPEED * (gap - SHY)) / 30; // negative, so it pushes
    wantX += (pull * (thing.x - ship.x)) / gap;
    wantY += (pull * (thing.y - ship.y)) / gap;
  }

  const keys = [];
  if (Math.abs(wantX - ship.vx) > SPEED / 8) keys.push(wantX < ship.vx ? 'left' : 'right');
  if (Math.abs(wantY - ship.vy) > SPEED / 8) keys.push(wantY < ship.vy ? 'up' : 'down');
  return keys;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { seat, view } = JSON.parse(line);
  const ship = view.entities.find((thing) => thing.seat === seat);
  console.log(JSON.stringify(ship ? steer(ship, view.entities) : []));
}
