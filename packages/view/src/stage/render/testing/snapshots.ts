import type { Body } from '@fairground/protocol';
import type { FieldSnapshot, FieldView } from '../renderer.ts';

export function viewAt(tick: number, ...bodies: (Partial<Body> & { angle?: number })[]): FieldView {
  const entities = bodies.map((body, id) => ({ id, x: 0, y: 0, vx: 0, vy: 0, radius: 5, ...body }));
  return { tick, width: 1000, height: 800, entities };
}

export function snapshotOf(view: FieldView, fields: Partial<FieldSnapshot> = {}) {
  return { matchId: 'match', epoch: 1, phase: 'playing', ...fields, view } as FieldSnapshot;
}
