import { canonicalJson, type Game } from '@fairground/engine';
import {
  cleanText,
  LIMITS,
  parseOrRefuse,
  publishedSpec,
  refuse,
  type JsonObject,
  type Manifest,
  type Reply,
} from '@fairground/protocol';
import type { z } from 'zod';
import { ANSWERS, type Answer } from './messages.ts';
import type { GamePackage } from './package-file.ts';
import { expectValid, RulesClient, type Caller } from './rules-client.ts';
import { Sandbox, type SandboxSettings } from './sandbox.ts';
import { SandboxedSimulation } from './sandboxed-simulation.ts';

const REMEMBERED_OPTIONS = 100;

function parseInput<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
  code: 'invalid_options' | 'invalid_action',
): Reply<{ value: Value }> {
  if (JSON.stringify(input ?? null).length > LIMITS.gameInputBytes)
    return refuse(
      'too_large',
      `This game takes options and actions of up to ${LIMITS.gameInputBytes} bytes.`,
    );
  return parseOrRefuse(schema, input, code);
}

/** An installed game, whose rules run wherever `caller` leads. Its options and actions are parsed without them. */
export function sandboxedGame(
  { hash, manifest }: { hash: string; manifest: Manifest },
  caller: Caller,
  strict: boolean = false,
): Game {
  const spec = publishedSpec(manifest);
  const client = new RulesClient(spec, caller, strict);
  const described = new Map<string, Answer<'describe'>>();

  /** A lobby asks for this with every snapshot. */
  function describe(options: JsonObject): Answer<'describe'> {
    const key = canonicalJson(options);
    const answer =
      described.get(key) ??
      client.ask({ type: 'describe', options, players: 0, strict }, 'null', (value) =>
        expectValid(ANSWERS.describe, value),
      );
    answer.seating.house &&= cleanText(answer.seating.house);
    if (described.size >= REMEMBERED_OPTIONS) described.clear();
    described.set(key, answer);
    return answer;
  }

  return {
    rules: {},
    spec,
    id: spec.id,
    version: 1,
    package: hash,
    realtime: manifest.realtime,
    party: false,
    tables: manifest.tables,
    hasPrivateViews: manifest.schemas.private !== undefined,
    handlesLeaving: manifest.handlesLeaving,
    parseOptions: (options) => parseInput(spec.options, options, 'invalid_options'),
    parseAction: (action) =>
      manifest.schemas.action
        ? parseInput(spec.action, action, 'invalid_action')
        : refuse('invalid_action', 'This game is played with room:input.'),
    seating: (options) => describe(options).seating,
    isRated: (options) => describe(options).isRated,
    sharedLayout: () => undefined,
    withRivals: (options, players) =>
      players === 1 ? spec.options.safeParse(describe(options).againstHouse).data : undefined,
    houseBytes: () => 0,
    simulate: (setup, saved) =>
      new SandboxedSimulation(client, describe(setup.options).seating, setup, saved),
  };
}

/** A package's game in a sandbox of its own, ready to play. Rejects with a `RulesError` if its rules do not load. */
export async function openGame(
  file: GamePackage,
  settings: SandboxSettings & { strict?: boolean } = {},
): Promise<Game> {
  const sandbox = new Sandbox(file.rules, settings);
  await sandbox.load();
  return sandboxedGame(file, sandbox, settings.strict);
}
