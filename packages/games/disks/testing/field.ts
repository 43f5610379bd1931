import { createGame } from '@fairground/engine';
import type { DiskPiece, DisksOptions, DisksView } from '../spec.ts';
import type { Key } from '@fairground/protocol';
import { PlayedMatch } from '../../testing/play.ts';
import { disksRules } from '../rules/index.ts';
import type { DisksState } from '../rules/state.ts';

const disks = createGame(disksRules);

export function start(options: Partial<DisksOptions>, seed?: string) {
  const played = new PlayedMatch(disks, { options, seed });
  const state = played.state as DisksState;
  return {
    played,
    state,
    ship: state.ships[0],
    view: () => played.match.view() as DisksView,
    hold(keys: Key[], ticks: number, seat = 0) {
      played.apply({ type: 'keys', seat, keys });
      played.step(ticks);
    },
    put(kind: DiskPiece['kind'], x: number, y: number, vx = 0) {
      const radius = kind === 'goal' ? state.tuning.goalRadius : state.tuning.hazardRadius;
      const piece = { id: state.nextId++, kind, x, y, vx, vy: 0, radius };
      state.pieces.push(piece);
      return piece;
    },
  };
}

/** A field with only a goal in its corner, which keeps the level going, and no safety left. */
export function emptyField(options: Partial<DisksOptions>) {
  const field = start(options);
  field.state.pieces = [];
  field.put('goal', 15, 15);
  for (const ship of field.state.ships) ship.safeUntil = 0;
  return field;
}
