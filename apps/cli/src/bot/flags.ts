import type { Seed } from '@fairground/engine';
import { basename } from 'node:path';
import {
  cleanText,
  hashSchema,
  LIMITS,
  nameSchema,
  parseOrRefuse,
  type GameSpec,
  type JsonObject,
} from '@fairground/protocol';
import { InvalidArgumentError } from 'commander';
import { Failure } from 'fairground/game';
import type { ServerAddress, RoomLink, ContestLink } from '../common/address.ts';
import { BOT_SUPPORT } from './dialects.ts';
import type { NewRoom } from './rooms.ts';

/** The flags that games add to the runner. */
export const GAME_FLAGS = Object.fromEntries(
  [...BOT_SUPPORT.values()].flatMap(({ flags = {} }) => Object.entries(flags)),
);

export interface Flags extends ServerAddress {
  key?: string;
  name?: string;
  game: string;
  option?: JsonObject;
  quickMatch?: boolean;
  unlisted?: boolean;
  room?: RoomLink;
  tournament?: ContestLink;
  challenge?: ContestLink;
  matches?: number;
  local?: boolean;
  seed?: Seed[];
  seconds?: number;
  report?: string;
  versus?: boolean;
  compare?: boolean;
  watch?: boolean;
  timeout: number;
  json?: boolean;
}

/** `--option seats=2`. The value is not JSON, because quotes do not survive every shell. */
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

/** `7`, a match's own 64 hex characters, or several of either with commas between. */
export function parseSeeds(text: string): Seed[] {
  return text
    .trim()
    .toLowerCase()
    .split(/[\s,]+/)
    .map((word) => {
      if (hashSchema.safeParse(word).success) return word;
      if (/^\d{1,15}$/.test(word)) return Number(word);
      throw new InvalidArgumentError("Give a whole number, or a challenge's seed of 64 letters and digits.");
    });
}

/** The game's options that the flags set. */
export function givenOptions(flags: Flags): JsonObject {
  return {
    ...Object.fromEntries(Object.entries(flags).filter(([name]) => name in GAME_FLAGS)),
    ...flags.option,
  };
}

/** The room that the flags ask for. */
export function newRoomOf(flags: Flags, spec: GameSpec): NewRoom {
  const { game, quickMatch = false } = flags;
  const support = BOT_SUPPORT.get(game);
  const quickOptions = support?.quickMatch ?? spec.modes?.find((mode) => mode.quickMatch)?.options;
  const given = { ...givenOptions(flags), ...(quickMatch && quickOptions) };
  const parsed = parseOrRefuse(spec.options, given, 'invalid_options');
  if (!parsed.ok) throw new Failure(`Those are not options of ${game}: ${parsed.error.message}`);
  const visibility = flags.unlisted ? 'unlisted' : 'public';
  return { game, quickMatch, visibility, options: given, ...support?.newRoom?.(parsed.value, given) };
}
