import { viewEvents } from 'fairground/game';
import type { AsteroidsEntity, AsteroidsView } from '../spec.ts';
import { DEGREE, HEIGHT, WIDTH } from './field.ts';
import type { AsteroidsState } from './state.ts';

/** Keeps the rows in order of id. They come nearly in order, so this is quicker than a sort. */
function insert(rows: AsteroidsEntity[], row: AsteroidsEntity): void {
  let place = rows.length;
  for (let last = rows.at(-1); last && last.id > row.id; last = rows[place - 1]) {
    rows[place] = last;
    if (--place === 0) break;
  }
  rows[place] = row;
}

/** Each row is written out whole, since spreading its body into it takes several times as long. */
function viewEntities({ ships, rocks, saucers, shots }: AsteroidsState): AsteroidsEntity[] {
  const rows: AsteroidsEntity[] = [];
  for (const ship of ships) {
    if (ship.status !== 'flying') continue;
    const { id, x, y, vx, vy, radius, thrust, safeUntil } = ship;
    const [angle, turn] = [ship.angle * DEGREE, ship.turn * DEGREE];
    insert(rows, { id, x, y, vx, vy, radius, kind: 'ship', seat: id, angle, turn, thrust, safeUntil });
  }
  for (const { id, x, y, vx, vy, radius } of rocks) insert(rows, { id, x, y, vx, vy, radius, kind: 'rock' });
  for (const { id, x, y, vx, vy, radius, small, color } of saucers)
    insert(rows, { id, x, y, vx, vy, radius, kind: 'saucer', small, ...(color && { color }) });
  for (const { id, x, y, vx, vy, radius, seat } of shots) {
    insert(
      rows,
      seat === undefined
        ? { id, x, y, vx, vy, radius, kind: 'shot' }
        : { id, x, y, vx, vy, radius, kind: 'shot', seat },
    );
  }
  return rows;
}

export function view(state: AsteroidsState): AsteroidsView {
  return {
    tick: state.tick,
    width: WIDTH,
    height: HEIGHT,
    wave: state.wave,
    waveAt: state.waveAt,
    scores: state.ships.map(({ score }) => score),
    lives: state.ships.map(({ lives }) => lives),
    entities: viewEntities(state),
    events: viewEvents(state.events),
  };
}
