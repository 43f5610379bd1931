import { viewEvents } from '@fairground/engine';
import type { AsteroidsEntity, AsteroidsView, Body } from '@fairground/protocol';
import { DEGREE, HEIGHT, WIDTH } from './field.ts';
import { flyingShips, type AsteroidsState } from './state.ts';

function viewBody({ id, x, y, vx, vy, radius }: Body): Body {
  return { id, x, y, vx, vy, radius };
}

function viewEntities(state: AsteroidsState): AsteroidsEntity[] {
  return [
    ...flyingShips(state).map((ship): AsteroidsEntity => {
      const { id: seat, thrust, safeUntil } = ship;
      const [angle, turn] = [ship.angle * DEGREE, ship.turn * DEGREE];
      return { ...viewBody(ship), kind: 'ship', seat, angle, turn, thrust, safeUntil };
    }),
    ...state.rocks.map((rock): AsteroidsEntity => ({ ...viewBody(rock), kind: 'rock' })),
    ...state.saucers.map((saucer): AsteroidsEntity => {
      const { small, color } = saucer;
      return { ...viewBody(saucer), kind: 'saucer', small, ...(color && { color }) };
    }),
    ...state.shots.map((shot): AsteroidsEntity => {
      const { seat } = shot;
      return { ...viewBody(shot), kind: 'shot', ...(seat !== undefined && { seat }) };
    }),
  ].sort((a, b) => a.id - b.id);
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
