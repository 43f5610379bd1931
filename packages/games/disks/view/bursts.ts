import { displayFont, type EventOf } from 'fairground/view';
import type { DisksSnapshot } from '../spec.ts';
import { COLORS, seatColor } from './palette.ts';
import type { DisksScene } from './ship.ts';

export type DiskEvent = EventOf<DisksSnapshot>;

export function burst(event: DiskEvent, { effects, snapshot }: DisksScene): void {
  const { value = 0 } = event;
  const color = seatColor(event.seat);
  switch (event.kind) {
    case 'goal':
      effects.sparks(event, { color: COLORS.goal, count: 18 + 4 * value, speed: 320 });
      effects.ring(event, COLORS.goal, 52);
      return effects.label({ x: event.x, y: event.y - 44 }, '+1', color, displayFont(24));
    case 'bounce':
    case 'bump':
      effects.ring(event, COLORS.wall, Math.min(60, 14 + value / 12), 0.3);
      return effects.sparks(event, { color, count: Math.min(16, value / 25), speed: 200, seconds: 0.35 });
    case 'charge':
      effects.ring(event, COLORS.charge, 170, 0.6);
      return effects.label({ x: event.x, y: event.y - 62 }, 'SMASH!', COLORS.charge, displayFont(32), 1.2);
    case 'smash':
      effects.shake(5);
      effects.ring(event, COLORS.charge, 80);
      return effects.sparks(event, { color: COLORS.hazard, count: 36, speed: 480, width: 3.5 });
    case 'crash':
      effects.shake(value > 0 ? 12 : 20);
      effects.ring(event, COLORS.white, 110);
      effects.ring(event, COLORS.hazard, value > 0 ? 190 : 340, 0.8);
      for (const spark of [COLORS.hazard, COLORS.flame, color])
        effects.sparks(event, {
          color: spark,
          count: value > 0 ? 24 : 50,
          speed: 640,
          seconds: 1.1,
          width: 3.5,
        });
      return;
    case 'level':
      if (snapshot.options.mode === 'classic') return;
      effects.ring(event, COLORS.wall, 640, 0.9);
      return effects.label(event, `LEVEL ${value}`, '#ffffffb0', displayFont(72), 1.3);
  }
}
