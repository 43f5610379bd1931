// The files of a game's `text/` folder. Each is optional, and exports its part as the default.
import type { Action, GameSpec, JsonObject, Key, Options, Reply, Snapshot } from '@fairground/protocol';
import type { z } from 'zod';
import type { TextHost } from './host.ts';

/** A flag with no `value` is a switch. */
interface Flag {
  help: string;
  /** What the help calls the value, such as `count`. */
  value?: string;
  /** Checks the value. Its default is the flag's. */
  schema?: z.ZodType;
  /** The schema is given a number in place of the text. */
  numeric?: boolean;
  /** The name of a flag that cannot be given with this one. */
  conflicts?: string;
}

/** By name, in the order of the help. `turnSeconds` is `--turn-seconds`. */
export type Flags = Record<string, Flag>;

type FlagValues<Given extends Flags> = {
  [Name in keyof Given]: Given[Name] extends { value: string } ? z.output<Given[Name]['schema']> : unknown;
};

/** `text/command.ts`: a command of `fairground`. It also gets `--server` and `--join-code`. */
export interface TextCommand<Given extends Flags = Flags> {
  name: string;
  description: string;
  /** The help for an optional argument, which is a room's id or link. */
  roomArgument?: string;
  /** The help for `--server`, if the command also works without an arcade. */
  optionalServer?: string;
  flags: Given;
  run(host: TextHost, flags: FlagValues<Given>): Promise<void>;
}

export function defineCommand<Given extends Flags>(command: TextCommand<Given>): TextCommand<Given> {
  return command;
}

/**
 * `text/commentary.ts`: the lines for what changed between two snapshots of one match. `before` is undefined for the
 * first, and snapshots between the two may have been skipped. `mySeat` is set for a player. By default, the view's
 * `scores` or `score` is printed.
 */
export type Commentary<Spec extends GameSpec = GameSpec> = (
  before: Snapshot<Spec> | undefined,
  now: Snapshot<Spec>,
  mySeat?: number,
) => string[];

/** An answer with neither does nothing. */
export interface BotAnswer {
  action?: Action;
  keys?: Key[];
}

/** The lines that the runner and a bot exchange. */
export interface BotDialect<Spec extends GameSpec = GameSpec> {
  /** The first line of every match, if it needs no snapshot. A bot can then start up before its clock runs. */
  opening?: string;
  /** The line that asks for an answer. */
  ask: (snapshot: Snapshot<Spec>, seat: number) => string;
  /** A refusal's message goes on from "The line is ...". */
  parse: (line: string) => Reply<{ answer: BotAnswer }>;
  /** The number of the turn that this seat has to play, or undefined while it waits. Without it, every snapshot asks. */
  turn?: (snapshot: Snapshot<Spec>, seat: number) => number | undefined;
}

/** `text/bot.ts`: how the bot runner treats the game. By default a bot reads snapshots and answers in JSON. */
export interface BotSupport<Spec extends GameSpec = GameSpec> {
  /** `name` is the game's as it stands in a sentence, and `help` goes at the end of the runner's help. */
  dialect?: BotDialect<Spec> & { name: string; help: string };
  /** Flags of the runner, each of which sets the game's option of the same name. */
  flags?: Flags;
  /** The options that `--quick-match` sets. */
  quickMatch?: JsonObject;
  /**
   * A new room's options, from those that were `given` and the same with their defaults. If the match has no end of
   * its own, the bot leaves it after `turns`.
   */
  newRoom?: (options: Options<Spec>, given: JsonObject) => { options: JsonObject; turns?: number };
}
