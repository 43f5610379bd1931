// Runs inside the sandbox, bundled with a game's rules, and answers the server's calls.
import { NativeSimulation, rankScores, seatingOf, type Rules } from '@fairground/engine';
import type { Board, JsonObject } from '@fairground/protocol';
import type { Answer, Change, Changed, Context, Question, Request } from '../messages.ts';
import { findRules } from './find-rules.ts';
import { expectPlainJson } from './plain-json.ts';

/** Gives a game what its author need not write: a place on the first board that fits, and the house as a stand-in. */
function withDefaults(rules: Rules, boards: readonly Board[]): Rules {
  const rated = boards.find((board) => board.rated);
  const scored = boards.find((board) => !board.rated);
  const alone = (options: JsonObject): JsonObject => ({ ...options, seats: 1 });
  return {
    isRated: (options) => rated !== undefined && seatingOf(rules, options).capacity === 2,
    ratedMode: () => rated?.mode,
    rank(state, { options }) {
      const isAlone = seatingOf(rules, options).capacity === 1;
      return scored && (isAlone || scored.coop)
        ? rankScores(scored.mode, rules.scoreboard(state).scores)
        : undefined;
    },
    ...(rules.house && { againstHouse: alone }),
    ...rules,
  };
}

function factsOf(
  rules: Rules,
  simulation: NativeSimulation,
  { players, stageKey: knownKey }: Context,
): Changed {
  const seats = Array.from({ length: players }, (_, seat) => seat);
  const stageKey = rules.stage?.key(simulation.state);
  const isFinished = Boolean(simulation.isFinished());
  return {
    isFinished,
    scoreboard: simulation.scoreboard(),
    out: seats.filter((seat) => simulation.isOut(seat)),
    toMove: isFinished ? undefined : simulation.toMove(),
    turn: simulation.turn(),
    deaths: simulation.deaths(),
    view: simulation.view(false),
    privateView: rules.privateView && seats.map((seat) => simulation.privateView(seat)),
    stageKey,
    stage: stageKey === knownKey ? undefined : simulation.stage(),
  };
}

/** Does something that must leave the state as it was. */
function unchanging<Result>(
  state: unknown,
  json: string,
  { strict }: Context,
  what: string,
  read: () => Result,
): Result {
  const result = read();
  if (strict && JSON.stringify(state) !== json)
    throw new Error(
      `${what} changed the state, which only act and tick may do. Copy a list before you sort or reverse it.`,
    );
  return result;
}

function change(rules: Rules, request: Context & Change, json: string): string {
  const state: unknown = request.type === 'setup' ? rules.setup(request.setup) : JSON.parse(json);
  if (typeof state !== 'object' || state === null)
    throw new Error('setup must return the state, as an object.');
  const simulation = new NativeSimulation(rules, request.options, state);
  const outcome: Pick<Changed, 'shown' | 'ticks'> = {};
  if (request.type === 'act') {
    const acted = simulation.act(request.seat, request.action);
    if (typeof acted !== 'object' || typeof acted.ok !== 'boolean')
      throw new Error(
        "act must change the state in place, and return nothing or refuse('invalid_action', 'Why').",
      );
    if (!acted.ok && request.strict && JSON.stringify(state) !== json)
      throw new Error(
        `act changed the state, and then refused ${JSON.stringify(request.action)}. A refusal must change nothing, so do all checks first.`,
      );
    if (!acted.ok) return JSON.stringify({ refusal: acted.error });
    outcome.shown = acted.shown;
  } else if (request.type === 'tick') outcome.ticks = simulation.advance(request.keys, request.ticks);
  else if (request.type === 'leave') simulation.leave(request.seat);
  else if (request.type === 'expire') simulation.expireTurn();
  if (request.strict) expectPlainJson(state, 'state');
  const saved = JSON.stringify(state);
  const facts = unchanging(state, saved, request, 'view, or another function that only looks,', () =>
    factsOf(rules, simulation, request),
  );
  return `${JSON.stringify({ ...facts, ...outcome })}\n${saved}`;
}

function answer(rules: Rules, request: Context & Question, json: string): Answer<Question['type']> {
  const { options } = request;
  if (request.type === 'describe')
    return {
      seating: seatingOf(rules, options),
      isRated: Boolean(rules.isRated?.(options)),
      againstHouse: rules.againstHouse?.(options),
    };
  const state: unknown = JSON.parse(json);
  const simulation = new NativeSimulation(rules, options, state);
  if (request.type === 'house') return { action: simulation.house?.move(state, request.stream) };
  if (request.type === 'rank')
    return { rank: simulation.rank(request.restarted), ratedMode: simulation.ratedMode() };
  return { view: simulation.view(true) };
}

function isQuestion(request: Request): request is Context & Question {
  return ['describe', 'house', 'rank', 'finalView'].includes(request.type);
}

/** `module` is the author's `game.ts`, and `boards` are the manifest's. */
export function serve(module: object, boards: readonly Board[]): void {
  const rules = withDefaults(findRules(module), boards);
  // Only the server calls this, and zod is not here to check what it sends.
  const parse: (json: string) => Request = JSON.parse;
  Object.assign(globalThis, {
    call(text: string, state: string): string {
      const request = parse(text);
      return isQuestion(request)
        ? JSON.stringify(answer(rules, request, state))
        : change(rules, request, state);
    },
  });
}
