import type { JsonObject, Snapshot } from '@fairground/protocol';
import type { z } from 'zod';
import type { Parsed } from './answers.ts';

/** How the runner talks to a bot about one game. */
export interface Dialect {
  /** The first line of every match, if it needs no snapshot. A bot can then start up before its clock runs. */
  opening?: string;
  /** The line that asks for an answer. */
  ask: (snapshot: Snapshot, seat: number) => string;
  parse: (line: string) => Parsed;
  /** The number of the turn that this seat has to play, or undefined while it waits. Without it, every snapshot asks. */
  turn?: (snapshot: Snapshot, seat: number) => number | undefined;
}

/** Turns the options that were given into a new room's. `houseTurns` is set if its match has no end of its own. */
export type Practice = (asked: {
  given: JsonObject;
  quickMatch: boolean;
  /** Throws a failure that names the bad option. */
  check: <Options>(schema: z.ZodType<Options>, options: JsonObject) => Options;
}) => { options: JsonObject; houseTurns?: number };
