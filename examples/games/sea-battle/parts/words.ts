import type { PublicSea, Shot, ShownShip } from '../schemas.ts';
import { covers, isSameCell, type Cell } from '../sea.ts';

export const SHIP_NAMES = ['Carrier', 'Battleship', 'Cruiser', 'Submarine', 'Destroyer'];
export const COLUMN_NAMES = [...'ABCDEFGHIJ'];

function cellName({ x, y }: Cell): string {
  return `${COLUMN_NAMES[x]}${y + 1}`;
}

/** Such as "B4, Cruiser, hit". */
export function describeCell(cell: Cell, shots: Shot[], ships: ShownShip[]): string {
  const ship = ships.find((each) => covers(each, cell));
  const shot = shots.find((each) => isSameCell(each, cell));
  const words = [cellName(cell)];
  if (ship) words.push(SHIP_NAMES[ship.ship]);
  if (shot) words.push(ship?.sunk ? 'sunk' : shot.result);
  return words.join(', ');
}

export function describeShot(shot: Shot, sea: PublicSea): string {
  const ship = sea.ships.find((each) => covers(each, shot));
  if (shot.result === 'sunk' && ship) return `${cellName(shot)}: ${SHIP_NAMES[ship.ship]} sunk!`;
  return `${cellName(shot)}: ${shot.result === 'miss' ? 'Miss' : 'Hit!'}`;
}
