import { EVENT_TICKS, gameEventSchema, type GameEvent } from '@fairground/protocol';
import { z } from 'zod';
import { noNegativeZero } from './physics/maths.ts';

/** The part of a state that holds the last half second's one-off happenings, for effects and sounds. */
export interface Events<Kind extends string> {
  nextId: number;
  recent: GameEvent<Kind>[];
}

export function eventsSchema<const Kind extends string>(kinds: readonly Kind[]): z.ZodType<Events<Kind>> {
  return z.object({ nextId: z.int(), recent: z.array(gameEventSchema.extend({ kind: z.enum(kinds) })) });
}

export function createEvents<Kind extends string>(): Events<Kind> {
  return { nextId: 0, recent: [] };
}

function whole(value: number): number {
  return noNegativeZero(Math.round(value));
}

/** `at` may be any body: only its place is kept. */
export function emitEvent<Kind extends string>(
  events: Events<Kind>,
  tick: number,
  kind: NoInfer<Kind>,
  at: { x: number; y: number },
  { seat, value }: { seat?: number; value?: number } = {},
): void {
  events.recent.push({
    id: events.nextId++,
    kind,
    tick,
    x: whole(at.x),
    y: whole(at.y),
    ...(seat !== undefined && { seat }),
    ...(value !== undefined && { value: whole(value) }),
  });
}

/** Call it once a tick. */
export function expireEvents(events: Events<string>, tick: number): void {
  while (events.recent[0] && events.recent[0].tick + EVENT_TICKS <= tick) events.recent.shift();
}

export function viewEvents<Kind extends string>(events: Events<Kind>): GameEvent<Kind>[] {
  return events.recent.map((event) => ({ ...event }));
}
