// Flies to the nearest ripe egg. If it knows of none, it explores.
// Ideas: view.nests says when each egg ripens and hatches, so plan the best order.
// Breathe "fire" at hatchlings. Keep off the rock, which slows you down.
import { createInterface } from 'node:readline';

const CELL = 40; // pixels. Cells are numbered row by row from the top left.
const COLUMNS = 100;

const cellOf = (thing) => Math.floor(thing.y / CELL) * COLUMNS + Math.floor(thing.x / CELL);

function isRock(rock, cell) {
  return (parseInt(rock[Math.floor(cell / 4)], 16) & (8 >> (cell % 4))) !== 0; // four cells to a hex digit
}

function isUnseen(view, cell) {
  // A sector is 4 by 4 cells.
  const [column, row] = [Math.floor((cell % COLUMNS) / 4), Math.floor(cell / COLUMNS / 4)];
  return (view.explored[row].sectors & (1 << column)) === 0;
}

// Breadth-first search: it tries the nearest cells first.
function findPath(start, view, rock) {
  const eggs = view.entities.filter((thing) => thing.kind === 'egg');
  const ripe = new Set(eggs.filter((egg) => egg.ripe).map(cellOf));
  // An unripe egg is poison, so the cells round it count as tried already.
  const tried = new Set();
  for (const egg of eggs.filter((egg) => !egg.ripe)) {
    for (let down = -2; down <= 2; down++)
      for (let across = -2; across <= 2; across++) tried.add(cellOf(egg) + down * COLUMNS + across);
  }
  const paths = [[start]];
  for (const path of paths) {
    const cell = path.at(-1);
    if (ripe.has(cell) || (ripe.size === 0 && isUnseen(view, cell))) return path;
    for (const step of [cell - 1, cell + 1, cell - COLUMNS, cell + COLUMNS]) {
      if (tried.has(step) || isRock(rock, step)) continue;
      tried.add(step);
      paths.push([...path, step]);
    }
  }
  return [start];
}

function steer(dragon, view, rock) {
  const path = findPath(cellOf(dragon), view, rock);
  const ahead = path[Math.min(2, path.length - 1)];
  const dx = ((ahead % COLUMNS) + 0.5) * CELL - dragon.x;
  const dy = (Math.floor(ahead / COLUMNS) + 0.5) * CELL - dragon.y;
  const keys = [];
  if (Math.abs(dx) > CELL / 2) keys.push(dx < 0 ? 'left' : 'right');
  if (Math.abs(dy) > CELL / 2) keys.push(dy < 0 ? 'up' : 'down');
  return keys;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { seat, view, stage } = JSON.parse(line);
  const dragon = view.entities.find((thing) => thing.seat === seat);
  console.log(JSON.stringify(dragon ? steer(dragon, view, stage.map.rock) : []));
}
