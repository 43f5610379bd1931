import {
  Lockstep,
  LockstepRecorder,
  type Game,
  type LockstepAnswer,
  type LockstepSetup,
} from '@fairground/engine';
import {
  jsonObjectSchema,
  KEYS,
  LIMITS,
  MAX_FAILURE_LENGTH,
  type JsonObject,
  type Player,
  type AttemptProgress,
} from '@fairground/protocol';
import { z } from 'zod';
import type { Write } from '../../rooms/store.ts';

const STEPS_PER_TURN = 10;

/** A step whose answer changed anything: its number, the held keys as bits, and its action. */
const answersSchema = z.array(z.tuple([z.int(), z.int(), jsonObjectSchema.optional()]));

/** How far a match has got, as it is stored. */
export interface Progress {
  steps: number;
  answers: string;
}

export const NOT_BEGUN: Progress = { steps: 0, answers: '[]' };

/**
 * One match of an attempt. A step that was stored before is played with its stored answer, whatever the bot says now.
 * So a bot that was started again can catch up with the match, but cannot take a move back.
 */
export class AttemptMatch {
  readonly lockstep: Lockstep;
  failure: string | null = null;
  private readonly recorder: LockstepRecorder;
  private readonly stored: Map<number, { keys: number; action?: JsonObject }>;
  private readonly storedSteps: number;
  /** As JSON, without the list's brackets. */
  private answers: string;
  private heldKeys = 0;
  private sentStage: unknown;

  constructor(game: Game, setup: LockstepSetup, { steps, answers }: Progress) {
    this.lockstep = new Lockstep(game, setup);
    this.recorder = new LockstepRecorder(this.lockstep);
    this.recorder.capture();
    const rows = answersSchema.parse(JSON.parse(answers));
    this.stored = new Map(rows.map(([step, keys, action]) => [step, { keys, action }]));
    this.storedSteps = steps;
    this.answers = answers.slice(1, -1);
  }

  get progress(): Progress {
    return { steps: Math.max(this.storedSteps, this.lockstep.step), answers: `[${this.answers}]` };
  }

  /** Plays the stored steps up to this one. */
  *catchUp(step: number): Generator<void, void> {
    const { lockstep } = this;
    while (lockstep.step < Math.min(step, this.storedSteps) && !lockstep.isOver) {
      this.play({});
      if (lockstep.step % STEPS_PER_TURN === 0) yield;
    }
  }

  /** What the bot sees now. The stage is left out while it is unchanged. */
  show(): NonNullable<AttemptProgress['next']>['snapshot'] {
    const { stage, view, ...snapshot } = this.lockstep.snapshot(0);
    const isNew = stage !== this.sentStage;
    this.sentStage = stage;
    return { ...snapshot, view: { ...view }, stage: isNew ? stage : undefined };
  }

  play(given: LockstepAnswer & { failure?: string }): void {
    const { lockstep } = this;
    const { step } = lockstep;
    const isNew = step >= this.storedSteps;
    if (given.failure !== undefined) return this.fail(given.failure || 'The bot failed.');
    const { keys = this.heldKeys, action: storedAction } = this.stored.get(step) ?? {};
    const answer = isNew ? given : { keys: KEYS.filter((_, bit) => keys & (1 << bit)), action: storedAction };
    const { action } = answer;
    if (action && JSON.stringify(action).length > LIMITS.gameInputBytes)
      return this.fail(`Your bot's action is larger than ${LIMITS.gameInputBytes / 1024} kB.`);
    const taken = lockstep.answer(0, answer);
    if (!taken.ok)
      return this.fail(
        `Your bot's answer ${JSON.stringify(action ?? null)} was refused. ${taken.error.message}`,
      );

    const held = lockstep.played.match.keysOf(0).reduce((bits, key) => bits | (1 << KEYS.indexOf(key)), 0);
    if (isNew && (action || held !== this.heldKeys))
      this.answers += `${this.answers && ','}${JSON.stringify(action ? [step, held, action] : [step, held])}`;
    this.heldKeys = held;
    lockstep.advance();
    this.recorder.capture();
    if (!lockstep.isOver && this.answers.length > LIMITS.matchAnswerBytes)
      this.fail(`Your bot's answers in this match came to more than ${LIMITS.matchAnswerBytes / 1024} kB.`);
  }

  /** The rows of the finished match, as a room would have written them. Nobody else may see it yet. */
  writes(challengeId: string, bot: Player, at: number): Write[] {
    const { match, log, players } = this.lockstep.played;
    const { header, seed, result, logHash } = match;
    if (!result) throw new Error('The match has not ended');
    const matchId = header.id;
    const room = { id: challengeId, visibility: 'unlisted', origin: 'challenge', spectating: false } as const;
    const computers = match
      .computerSeats(players)
      .map((name) => ({ playerId: null, name, kind: 'house' as const }));
    return [
      { type: 'match', header, seed, room, at },
      { type: 'seats', matchId, seats: [{ playerId: bot.id, name: bot.name, kind: 'bot' }, ...computers] },
      ...log.map((entry, position): Write => ({ type: 'entry', matchId, position, entry })),
      ...this.recorder.finish().map((chunk): Write => ({ type: 'frames', matchId, chunk })),
      { type: 'matchEnded', matchId, result, logHash, stateHash: match.stateHash(), at },
    ];
  }

  private fail(reason: string): void {
    this.failure = reason.slice(0, MAX_FAILURE_LENGTH);
    this.lockstep.forfeit(0);
    this.recorder.capture();
  }
}
