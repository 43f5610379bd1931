import { LOCKSTEP_NAME, optionsForSeed, RulesError, type Game } from '@fairground/engine';
import {
  LIMITS,
  randomId,
  refuse,
  TICKS_PER_FRAME,
  TICKS_PER_SECOND,
  type AttemptProgress,
  type MatchMark,
  type Player,
  type Refusal,
  type Reply,
  type RequestPayload,
} from '@fairground/protocol';
import { createQueue } from '../../common/queues/queue.ts';
import type { Lane } from '../../common/queues/work-queue.ts';
import { ownerOrSelf } from '../players/group-access.ts';
import type { RouteServices } from '../route-services.ts';
import { AttemptMatch, NOT_BEGUN, type Progress } from './attempt-match.ts';
import { readMatchMarks, storeMatch, takeAttempt, updateAttempt, type AttemptRow } from './attempt-rows.ts';
import { createPacer } from './pacer.ts';
import type { ChallengeFields, Challenges } from './state.ts';

/** A real-time match is stored this often, and any other after every step. The runner keeps the answers since. */
const STEPS_PER_SAVE = 100;
/** What these count for against the rates, in steps. */
const COSTS = { save: 3, match: 100, stepCaughtUp: 0.2 };
/** On a full server, an attempt that has been silent for this long gives up its place. Its runner can take it up again. */
const IDLE_MS = 20_000;
/** A match's log and frames stay in memory until it ends. */
const BYTES_PER_STEP = 400;

/** An attempt that one connection is playing. */
interface Session {
  row: AttemptRow;
  bot: Player;
  rules: { game: string; package: string | undefined };
  settings: ChallengeFields['settings'];
  marks: MatchMark[];
  /** Undefined once every match has been played. */
  match: AttemptMatch | undefined;
  savedSteps: number;
  heardAt: number;
  pace: (steps: number) => number;
}

type Dependencies = Pick<RouteServices, 'catalog' | 'clock' | 'database' | 'work' | 'memory'> & {
  challenges: Challenges;
  isPaced: boolean;
  onGameFailed: (game: Game, error: RulesError) => void;
};

type Answer = Promise<AttemptProgress | Refusal>;

function bytesOf({ playSeconds }: Session['settings']): number {
  const steps =
    playSeconds === null ? LIMITS.lockstepTurns : (playSeconds * TICKS_PER_SECOND) / TICKS_PER_FRAME;
  return steps * BYTES_PER_STEP;
}

/** The attempts that this node is playing. Their matches are in no room, and share one lane, so live games go first. */
export class Attempts {
  /** By connection. */
  private readonly sessions = new Map<object, Session>();
  /** A connection's requests run one after another. */
  private readonly queues = new WeakMap<object, ReturnType<typeof createQueue>>();
  private readonly lane: Lane;
  private readonly pace: Session['pace'];

  constructor(private readonly services: Dependencies) {
    this.lane = services.work.lane();
    this.pace = createPacer(services.clock, LIMITS.nodeStepsPerSecond);
  }

  start(connection: object, bot: Player, request: RequestPayload<'attempt:start'>): Answer {
    return this.inTurn(connection, () => this.begin(connection, bot, request));
  }

  step(connection: object, { match: position, step, ...answer }: RequestPayload<'attempt:step'>): Answer {
    return this.inTurn(connection, async () => {
      const session = this.sessions.get(connection);
      const match = session?.match;
      if (!session || !match || position !== session.marks.length || step !== match.lockstep.step)
        return refuse('wrong_phase', 'That is not the step in hand. Send attempt:start to carry on.');
      session.heardAt = this.services.clock.elapsed();
      await this.services.catalog.load(session.rules);
      await this.lane.run(() => match.play(answer));
      if (match.lockstep.isOver) return this.finishMatch(session, match);
      const isSaveDue =
        match.lockstep.step - session.savedSteps >= (session.settings.playSeconds ? STEPS_PER_SAVE : 1);
      const saved = isSaveDue ? await this.save(session) : undefined;
      return saved?.ok === false ? saved : this.show(session, isSaveDue ? 1 + COSTS.save : 1);
    });
  }

  /** Stores how far a connection's attempt has got, and forgets it. If that fails, the runner still has the answers. */
  async drop(connection: object): Promise<void> {
    await this.inTurn(connection, () => this.release(connection).then(() => refuse('offline'))).catch(
      () => undefined,
    );
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.keys()].map((connection) => this.drop(connection)));
  }

  /** Whatever goes wrong ends the session, so that the next one starts from what is stored. */
  private inTurn(connection: object, work: () => Answer): Answer {
    const queue = this.queues.get(connection) ?? createQueue();
    this.queues.set(connection, queue);
    return queue(async () => {
      try {
        const reply = await work();
        if (!reply.ok) await this.release(connection);
        else if (!reply.next) this.sessions.delete(connection);
        return reply;
      } catch (error) {
        const { rules } = this.sessions.get(connection) ?? {};
        this.sessions.delete(connection);
        if (!(error instanceof RulesError)) throw error;
        const game = rules && this.services.catalog.packageGame(rules.package);
        if (game) this.services.onGameFailed(game, error);
        return refuse('game_failed', `The game's rules failed. Tell the organiser: ${error.message}`);
      }
    });
  }

  private async release(connection: object): Promise<void> {
    const session = this.sessions.get(connection);
    this.sessions.delete(connection);
    if (session?.match && !session.match.lockstep.isOver) await this.save(session);
  }

  private async save(session: Session): Promise<Reply> {
    const { database, clock } = this.services;
    const progress = session.match?.progress ?? NOT_BEGUN;
    if (progress.steps === session.savedSteps) return { ok: true };
    session.savedSteps = progress.steps;
    return updateAttempt(database.writer, session.row, progress, clock.now());
  }

  private hasRoom(): boolean {
    const bytes = [...this.sessions.values()].reduce((sum, { settings }) => sum + bytesOf(settings), 0);
    return this.sessions.size < LIMITS.attemptsAtOnce && bytes < this.services.memory.rooms;
  }

  private async begin(
    connection: object,
    bot: Player,
    { challengeId, resume }: RequestPayload<'attempt:start'>,
  ): Answer {
    const { challenges, database, clock } = this.services;
    const playerId = await ownerOrSelf(database.reader, bot.id);
    await this.release(connection);
    for (const [other, { row, heardAt }] of [...this.sessions]) {
      const isSame = row.challenge_id === challengeId && row.player_id === playerId;
      if (isSame || (clock.elapsed() - heardAt > IDLE_MS && !this.hasRoom())) await this.release(other);
    }
    if (!this.hasRoom()) return refuse('server_full');

    let row: AttemptRow | undefined;
    const changed = await challenges.change(challengeId, async (state, now, db) => {
      const taken = await takeAttempt(db, state, playerId, resume?.attempt, now);
      row = taken.ok ? taken.row : undefined;
      return taken;
    });
    if (!changed.ok) return changed;
    if (!row) throw new Error('An attempt was taken up, but has no row');
    const { game, packages, settings } = changed.state;
    const session: Session = {
      row,
      bot,
      rules: { game, package: Object.hasOwn(packages, game) ? packages[game] : undefined },
      settings,
      marks: await readMatchMarks(database.reader, row),
      match: undefined,
      savedSteps: 0,
      heardAt: clock.elapsed(),
      pace: createPacer(clock, LIMITS.attemptStepsPerSecond),
    };
    this.sessions.set(connection, session);
    const match = await this.openMatch(session, row);
    if (match && resume?.match === session.marks.length) await this.lane.runSteps(match.catchUp(resume.step));
    return this.showMatch(session, COSTS.match + COSTS.stepCaughtUp * (match?.lockstep.step ?? 0));
  }

  private async openMatch(session: Session, progress: Progress): Promise<AttemptMatch | undefined> {
    const { catalog } = this.services;
    const { rules, settings, marks } = session;
    const seed = settings.seeds[marks.length];
    session.savedSteps = progress.steps;
    session.match = undefined;
    if (seed === undefined) return undefined;
    await catalog.load(rules);
    session.match = await this.lane.run(() => {
      const spec = catalog.builtIn.find(rules.game);
      const chosen = catalog.choose({
        ...rules,
        options: spec ? optionsForSeed(spec, settings.options, seed) : settings.options,
      });
      if (!chosen.ok) throw new RulesError(chosen.error.message);
      const setup = {
        id: randomId(),
        options: chosen.options,
        seed,
        names: [LOCKSTEP_NAME],
        seconds: settings.playSeconds ?? 0,
      };
      return new AttemptMatch(chosen.game, setup, progress);
    });
    return session.match;
  }

  private async finishMatch(session: Session, match: AttemptMatch): Answer {
    const { challenges, clock } = this.services;
    const { lockstep, failure } = match;
    const { row, bot } = session;
    const marks = [
      ...session.marks,
      { matchId: lockstep.played.match.header.id, score: lockstep.score(0), failure },
    ];
    const writes = await this.lane.run(() => match.writes(row.challenge_id, bot, clock.now()));
    const stored = await challenges.change(row.challenge_id, (state, now, db) =>
      storeMatch(db, state, { row, marks, writes }, now),
    );
    if (!stored.ok) return stored;
    session.marks = marks;
    await this.openMatch(session, NOT_BEGUN);
    return this.showMatch(session, COSTS.match);
  }

  /** A match can be over before its bot has had a turn. */
  private async showMatch(session: Session, cost: number): Answer {
    if (session.match?.lockstep.isOver) return this.finishMatch(session, session.match);
    return { ...(await this.show(session, cost)), marks: session.marks };
  }

  private async show({ row, marks, match, pace }: Session, cost: number): Promise<AttemptProgress> {
    const { clock, isPaced } = this.services;
    const waitMs = isPaced ? Math.max(pace(cost), this.pace(cost)) : 0;
    if (waitMs > 0) await new Promise<void>((resolve) => clock.after(waitMs, resolve));
    return this.lane.run(() => ({
      ok: true,
      attempt: row.number,
      next: match && { match: marks.length, step: match.lockstep.step, snapshot: match.show() },
    }));
  }
}
