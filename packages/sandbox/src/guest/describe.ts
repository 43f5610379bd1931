// Runs inside a sandbox when a game is packed, bundled with its rules and the real zod, and works out its manifest.
import { seatingOf, type Rules } from '@fairground/engine';
import {
  choicesOf,
  DEFAULT_ACCENT,
  KEYS,
  type Board,
  type GameSpec,
  type JsonObject,
  type Manifest,
  type ModeSpec,
  type TournamentSpec,
} from '@fairground/protocol';
import { z } from 'zod';
import { tablesOf, toDataSchema } from './data-schemas.ts';
import { findRules } from './find-rules.ts';

const PARTS = {
  spec: 'id title tagline accent howToPlay modes keys options action drill view private stage boards tables tournaments rounds snapshot',
  rules:
    'spec state seating setup toMove act tick leave isOut isFinished scoreboard rank isRated ratedMode deaths view privateView stage turn house againstHouse',
};
const REQUIRED = ['setup', 'scoreboard', 'view'] as const;
/** Modes are offered for up to this many seats. */
const OFFERED_SEATS = 6;
const KEY_CAPS = { up: '↑', down: '↓', left: '←', right: '→', fire: 'Space', special: 'Shift' };
const ALL_KEYS = { up: 'Up', down: 'Down', left: 'Left', right: 'Right', fire: 'Fire', special: 'Special' };

function checkParts(rules: Rules): void {
  for (const [kind, given] of [
    ['spec', rules.spec],
    ['rules', rules],
  ] as const) {
    const known = PARTS[kind].split(' ');
    const unknown = Object.keys(given).find((name) => !known.includes(name));
    if (unknown)
      throw new Error(
        `"${unknown}" is not a part of a game's ${kind}. Those are: ${known.filter((name) => name !== 'snapshot' && name !== 'spec').join(', ')}.`,
      );
  }
  const missing = REQUIRED.find((name) => typeof rules[name] !== 'function');
  if (missing) throw new Error(`The rules need a function named ${missing}.`);
  if (!rules.act && !rules.tick)
    throw new Error('The rules need act for a turn-based game, or tick for a real-time one.');
  for (const [part, schema] of [
    ['act', 'action'],
    ['privateView', 'private'],
    ['stage', 'stage'],
  ] as const)
    if ((rules[part] === undefined) !== rules.spec[schema] instanceof z.ZodNever)
      throw new Error(`The rules' "${part}" and the spec's "${schema}" go together. Give both, or neither.`);
}

/** For each number of players that the game can seat, the options that ask for it. */
function seatChoices(rules: Rules): Map<number, JsonObject> {
  const choices = new Map<number, JsonObject>();
  for (const given of [{}, ...Array.from({ length: OFFERED_SEATS }, (_, index) => ({ seats: index + 1 }))]) {
    const options = rules.spec.options.safeParse(given).data;
    const capacity = options && seatingOf(rules, options).capacity;
    if (capacity && !choices.has(capacity)) choices.set(capacity, given);
  }
  if (!rules.spec.options.safeParse({}).success)
    throw new Error('Every option needs a default, such as z.int().default(1).');
  return choices;
}

function defaultModes(rules: Rules, choices: Map<number, JsonObject>): ModeSpec[] {
  const house = rules.house !== undefined;
  return [...choices]
    .sort(([a], [b]) => a - b)
    .flatMap(([seats, options]): ModeSpec[] => {
      if (seats === 1)
        return [
          {
            title: house ? 'Play the house' : 'Play',
            detail: house ? 'Against the computer.' : 'A game of your own.',
            options,
          },
        ];
      if (seats > 2)
        return [
          {
            title: `${seats} players`,
            detail: 'Get a link to send to the others.',
            options,
            inviteOnly: true,
          },
        ];
      return [
        { title: 'Invite a friend', detail: 'Get a link to send.', options, inviteOnly: true },
        { title: 'Quick match', detail: 'Play whoever else is waiting.', options, quickMatch: true },
      ];
    });
}

function defaultBoards(rules: Rules, choices: Map<number, JsonObject>): Board[] {
  const hasDuels = !rules.tick && choices.has(2);
  const hasScores = !hasDuels || (choices.has(1) && !rules.house);
  const coop = !hasDuels && [...choices.keys()].some((seats) => seats > 1);
  return [
    ...(hasScores ? [{ mode: 'score', title: 'High scores', rankedBy: 'Score', coop }] : []),
    ...(hasDuels
      ? [
          {
            mode: 'duel',
            title: 'Duel ratings',
            rankedBy: 'Rating, from public duels',
            coop: false,
            rated: true,
          },
        ]
      : []),
  ];
}

function defaultTournaments(rules: Rules, choices: Map<number, JsonObject>): TournamentSpec | undefined {
  const [solo, duel] = [rules.tick && choices.get(1), choices.get(2)];
  const formats = [
    ...(solo ? (['score-attack'] as const) : []),
    ...(duel ? (['round-robin', 'knockout'] as const) : []),
  ];
  return formats.length > 0 ? { formats, fixed: solo ?? {}, duel, people: {}, bots: {} } : undefined;
}

function optionalSchema(spec: GameSpec, name: 'action' | 'private' | 'stage'): Manifest['schemas']['action'] {
  return spec[name] instanceof z.ZodNever ? undefined : toDataSchema(name, spec[name]);
}

function manifestOf(rules: Rules): Manifest {
  const { spec } = rules;
  const schemas = {
    options: toDataSchema('options', spec.options),
    action: optionalSchema(spec, 'action'),
    view: toDataSchema('view', spec.view),
    private: optionalSchema(spec, 'private'),
    stage: optionalSchema(spec, 'stage'),
  };
  if (schemas.action && !choicesOf(schemas.action).every(({ properties }) => properties?.type))
    throw new Error("Each action needs a type, such as z.object({ type: z.literal('roll') }).");
  const realtime = rules.tick !== undefined;
  const choices = seatChoices(rules);
  const keys = realtime ? (spec.keys ?? ALL_KEYS) : undefined;
  const controls = KEYS.flatMap((key) => (keys?.[key] ? { keys: [KEY_CAPS[key]], does: keys[key] } : []));
  const shared = realtime ? undefined : choices.get(2);
  return {
    id: spec.id,
    title: spec.title,
    tagline: spec.tagline ?? '',
    accent: spec.accent ?? DEFAULT_ACCENT,
    realtime,
    howToPlay: { aim: spec.tagline ?? 'This game has no instructions.', controls, ...spec.howToPlay },
    modes: spec.modes ?? defaultModes(rules, choices),
    keys,
    boards: spec.boards ?? defaultBoards(rules, choices),
    tournaments: spec.tournaments ?? defaultTournaments(rules, choices),
    rounds: spec.rounds ?? (shared && [{ title: spec.title, options: shared }]),
    tables: realtime ? (spec.tables ?? tablesOf(schemas.view)) : undefined,
    handlesLeaving: rules.leave !== undefined,
    drill: spec.drill,
    schemas,
  };
}

/** `module` is the author's `game.ts`. */
export function describe(module: object): void {
  const rules = findRules(module);
  checkParts(rules);
  const answer = JSON.stringify({
    manifest: manifestOf(rules),
    stateSchema: toDataSchema('state', rules.state),
  });
  Object.assign(globalThis, { call: () => answer });
}
