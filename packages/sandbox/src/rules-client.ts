import { RulesError } from '@fairground/engine';
import { cleanText, describeIssues, findExcess, LIMITS, type GameSpec } from '@fairground/protocol';
import type { z } from 'zod';
import { changedSchema, refusedSchema, type Changed, type Request } from './messages.ts';

/** Room for an answer that is too large to be named as such, and yet quick to copy out. */
const MAX_ANSWER_LENGTH = 4 * (LIMITS.gameStateBytes + LIMITS.gameViewBytes);
const MAX_MESSAGE_LENGTH = 200;

/** As much of a `Sandbox` as a match needs. */
export interface Caller {
  readonly lastMs: number;
  call<Result>(args: readonly string[], maxLength: number, read: (answer: string) => Result): Result;
}

export type ChangeResult = z.infer<typeof refusedSchema> | (Changed & { json: string; state: unknown });

function parseJson(what: string, json: string, maxLength: number, advice: string): unknown {
  if (json.length > maxLength)
    throw new RulesError(
      `The ${what} is too large: ${Math.ceil(json.length / 1024)} kB, and the limit is ${maxLength / 1024} kB. ${advice}`,
    );
  const excess = findExcess(json, Infinity);
  if (excess) throw new RulesError(`The ${what} ${excess}.`);
  try {
    return JSON.parse(json);
  } catch {
    throw new RulesError(`The ${what} is not JSON. setup must return the state, as an object.`);
  }
}

function parseAnswer(json: string): unknown {
  return parseJson('view', json, LIMITS.gameViewBytes, 'Show only what players need now.');
}

const WHERE_TO_LOOK = {
  state: 'In the rules, "state" must list every field that setup, act and tick put in the state.',
  view: 'In the spec, "view" must list every field that the rules\' view function gives.',
  'private view': 'In the spec, "private" must list every field that privateView gives.',
  stage: 'In the spec, "stage" must list every field that stage.build gives.',
};

/** Throws unless the value follows the schema. */
export function expectValid<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  what?: keyof typeof WHERE_TO_LOOK,
): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issues = describeIssues(parsed.error.issues).replace(/\.$/, '');
  const message = what
    ? `The ${what} does not follow its schema: ${issues}. ${WHERE_TO_LOOK[what]}`
    : `A function of the rules gave a wrong value: ${issues}.`;
  throw new RulesError(cleanText(message));
}

/** The server's side of the talk with a package's rules. It checks all that comes out, by size and by schema. */
export class RulesClient {
  constructor(
    readonly spec: GameSpec,
    private readonly caller: Caller,
    readonly strict: boolean,
  ) {}

  get lastMs(): number {
    return this.caller.lastMs;
  }

  ask<Value>(request: Request, state: string, read: (answer: unknown) => Value): Value {
    return this.caller.call([JSON.stringify(request), state], MAX_ANSWER_LENGTH, (text) =>
      read(parseAnswer(text)),
    );
  }

  change(request: Request, state: string): ChangeResult {
    return this.caller.call([JSON.stringify(request), state], MAX_ANSWER_LENGTH, (text) => {
      const [first = '', json] = text.split('\n', 2);
      if (json !== undefined) return { ...this.readFacts(first, request), json, state: this.readState(json) };
      const { code, message } = expectValid(refusedSchema, parseAnswer(first)).refusal;
      return { refusal: { code, message: cleanText(message.slice(0, MAX_MESSAGE_LENGTH)) } };
    });
  }

  private readState(json: string): unknown {
    return parseJson('state', json, LIMITS.gameStateBytes, 'Look for a list that grows for ever.');
  }

  private readFacts(json: string, { stageKey }: Request): Changed {
    const { spec } = this;
    const facts = expectValid(changedSchema, parseAnswer(json));
    facts.view = expectValid(spec.view, facts.view, 'view');
    facts.privateView &&= facts.privateView.map((own) => expectValid(spec.private, own, 'private view'));
    if (facts.stageKey !== stageKey) facts.stage = expectValid(spec.stage, facts.stage, 'stage');
    if (facts.shown && JSON.stringify(facts.shown).length > LIMITS.gameInputBytes)
      throw new RulesError(
        `An action's "shown" is too large. The limit is ${LIMITS.gameInputBytes / 1024} kB.`,
      );
    return facts;
  }
}
