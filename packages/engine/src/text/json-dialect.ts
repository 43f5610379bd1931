import {
  inputSchema,
  jsonObjectSchema,
  KEYS,
  parseOrRefuse,
  refuse,
  type Action,
  type Refusal,
  type Reply,
  type Snapshot,
} from '@fairground/protocol';
import type { z } from 'zod';
import type { BotAnswer, BotDialect, BotSupport } from './parts.ts';

type Parsed = Reply<{ answer: BotAnswer }>;

/** As much of a game's spec as tells its answers from other output. */
interface Controls {
  action: z.ZodType<Action>;
  tables?: object;
}

function notAnAnswer(why: string): Refusal {
  return refuse('invalid_action', why);
}

function parseKeys(keys: unknown, { tables }: Controls): Parsed {
  if (!tables) return notAnAnswer('a list of keys, but this game takes only actions.');
  const parsed = inputSchema.shape.keys.safeParse(keys);
  return parsed.success
    ? { ok: true, answer: { keys: parsed.data } }
    : notAnAnswer(`not a list of keys. The keys are: ${KEYS.join(', ')}.`);
}

/** A list of keys, bare or as `{keys}`, an action, or `null` or `{}` for nothing. */
export function parseJsonAnswer(line: string, controls: Controls): Parsed {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    const quotes = line.includes("'")
      ? ' JSON needs double quotes: in Python, print json.dumps(answer).'
      : '';
    return notAnAnswer(`not JSON.${quotes} Answer on one line, with a list of keys, an action or null.`);
  }
  if (Array.isArray(value)) return parseKeys(value, controls);
  const object = jsonObjectSchema.safeParse(value ?? {}).data;
  if (!object) return notAnAnswer('not a list of keys, an action or null.');
  if (Object.keys(object).length === 0) return { ok: true, answer: {} };
  if ('keys' in object && !('type' in object)) return parseKeys(object.keys, controls);
  const action = parseOrRefuse(controls.action, object, 'invalid_action');
  if (action.ok) return { ok: true, answer: { action: action.value } };
  const keys = controls.tables ? ' To steer, answer with a list of keys, such as ["up", "left"].' : '';
  return notAnAnswer(`not an action of this game (${action.error.message}).${keys}`);
}

/** Plain ASCII, so that a name cannot trip a bot that reads in its system's own encoding. */
function snapshotLine(snapshot: Snapshot, seat: number): string {
  return JSON.stringify({ seat, ...snapshot }).replace(
    /[\u007f-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A game's own dialect, if it has one, and otherwise or with `wantsJson`, snapshots and JSON. */
export function dialectOf(
  controls: Controls,
  support: BotSupport | undefined,
  wantsJson: boolean = false,
): BotDialect {
  const own = support?.dialect;
  if (own && !wantsJson) return own;
  return { ask: snapshotLine, parse: (line) => parseJsonAnswer(line, controls), turn: own?.turn };
}
