import { viewEvents } from '@fairground/engine';
import type { AsteroidsEntity, AsteroidsView } from '@fairground/protocol';
import { DEGREE, HEIGHT, WIDTH } from './field.ts';
import type { AsteroidsState } from './state.ts';

/** Each row is written out whole, since spreading its body into it takes several times as long. */
function viewEntities({ ships, rocks, saucers, shots }: AsteroidsState): AsteroidsEntity[] {
  const rows: AsteroidsEntity[] = [];
  for (const ship of ships) {
    if (ship.status !== 'flying') continue;
    const { id, x, y, vx, vy, radius, thrust, safeUntil } = ship;
    const [angle, turn] = [ship.angle * DEGREE, ship.turn * DEGREE];
    rows.push({ id, x, y, vx, vy, radius, kind: 'ship', seat: id, angle, turn, thrust, safeUntil });
  }
  for (const { id, x, y, vx, vy, radius } of rocks) rows.push({ id, x, y, vx, vy, radius, kind: 'rock' });
  for (const { id, x, y, vx, vy, radius, small, color } of saucers)
    rows.push({ id, x, y, vx, vy, radius, kind: 'saucer', small, ...(color && { color }) });
  for (const { id, x, y, vx, vy, radius, seat } of shots) {
    rows.push(
      seat === undefined
        ? { id, x, y, vx, vy, radius, kind: 'shot' }
        : { id, x, y, vx, vy, radius, kind: 'shot', seat },
    );
  }
  return rows.sort((a, b) => a.id - b.id);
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
