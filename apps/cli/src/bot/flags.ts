import { basename } from 'node:path';
import { cleanText, LIMITS, nameSchema, parseOrRefuse, type JsonObject } from '@fairground/protocol';
import { InvalidArgumentError } from 'commander';
import type { z } from 'zod';
import { Failure } from '../failure.ts';
import type { Arcade, RoomLink, TournamentLink } from '../text/address.ts';
import { practiceOf } from './dialects.ts';
import type { NewRoom } from './rooms.ts';

export interface Flags extends Arcade {
  name?: string;
  game: string;
  option?: JsonObject;
  opponent?: string;
  throws?: number;
  quickMatch?: boolean;
  unlisted?: boolean;
  room?: RoomLink;
  tournament?: TournamentLink;
  matches: number;
  timeout: number;
  json?: boolean;
}

/** `--option seats=2`. It is no JSON, whose quotes would not survive every shell. */
export function addOption(text: string, earlier: JsonObject = {}): JsonObject {
  const [, name, value = ''] = /^\s*(\w+)\s*=\s*(.*?)\s*$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as NAME=VALUE, such as mode=classic.');
  return { ...earlier, [name]: /^\d{1,9}$/.test(value) ? Number(value) : value };
}

/** The name of the bot's file, or else of its program. */
export function nameFrom(command: readonly string[]): string {
  const file = command.findLast((arg) =>
    /^[^-].*\.(py|java|jar|[mc]?[jt]s|rb|php|lua|sh|go|exe)$/i.test(arg),
  );
  const name = Array.from(cleanText(basename(file ?? command[0] ?? ''))).slice(0, LIMITS.nameLength);
  return nameSchema.safeParse(name.join('')).data ?? 'Bot';
}

/** The room that the flags ask for. `houseTurns` is set if its match has no end of its own. */
export function newRoomOf(flags: Flags): { wanted: NewRoom; houseTurns?: number } {
  const { game, option, opponent, throws, quickMatch = false } = flags;
  const room = { game, quickMatch, visibility: flags.unlisted ? 'unlisted' : 'public' } as const;
  const given = { ...(opponent && { opponent }), ...(throws && { throws }), ...option };
  const check = <Options>(schema: z.ZodType<Options>, options: JsonObject): Options => {
    const parsed = parseOrRefuse(schema, options, 'invalid_options');
    if (!parsed.ok) throw new Failure(`Those are not options of ${game}: ${parsed.error.message}`);
    return parsed.value;
  };
  const { options, houseTurns } = practiceOf(game)({ given, quickMatch, check });
  return { wanted: { ...room, options }, houseTurns };
}
