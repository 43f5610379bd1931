// `fairground bot --challenge`: one attempt, which the server plays in lockstep.
import { Challenges } from '@fairground/client';
import { dialectOf } from '@fairground/engine';
import {
  counted,
  MAX_FAILURE_LENGTH,
  type AttemptProgress,
  type Challenge,
  type MatchMark,
  type Reply,
  type RequestInput,
} from '@fairground/protocol';
import { orFail, type BotAnswer } from 'fairground/game';
import { setTimeout as sleep } from 'node:timers/promises';
import { BOT_SUPPORT, fetchSpec } from '../dialects.ts';
import type { BotContext } from '../match.ts';
import { MatchBot, type BotSetup } from './match-bot.ts';
import { estimate, formatEstimate, formatScore } from './statistics.ts';

/** After these, the runner asks to carry on. */
const PASSING = [
  'offline',
  'wrong_phase',
  'rate_limited',
  'server_full',
  'storage_unavailable',
  'shutting_down',
];
const RETRY_MS = 1000;

type Next = NonNullable<AttemptProgress['next']>;
type StepAnswer = BotAnswer & { failure?: string };

/** One attempt, through lost connections and restarts of the server. */
class AttemptPlayer {
  marks: MatchMark[] = [];
  /** The match in hand. Its answers are kept, since a server that has crashed asks for the last few again. */
  private current: { match: number; bot: MatchBot; answers: StepAnswer[]; stage?: unknown } | undefined;
  private attempt: number | undefined;

  constructor(
    private readonly context: BotContext,
    private readonly challenge: Challenge,
    private readonly setup: BotSetup,
  ) {}

  /** Says whether the attempt was played to its end. */
  async play(): Promise<boolean> {
    const { connection, session } = this.context;
    try {
      for (let progress = await this.start(); progress;) {
        this.report(progress);
        if (!progress.next) return true;
        const { match, step } = progress.next;
        const answer = await this.answer(progress.next);
        if (session.terminal.stopped.aborted) break;
        const reply: Reply<AttemptProgress> = await connection.link.request('attempt:step', {
          match,
          step,
          ...answer,
        });
        progress = reply.ok || !PASSING.includes(reply.error.code) ? orFail(reply) : await this.start();
      }
      return false;
    } finally {
      await this.current?.bot.stop();
    }
  }

  /** Undefined after Ctrl-C. */
  private async start(): Promise<AttemptProgress | undefined> {
    const { connection, session } = this.context;
    const { attempt, current } = this;
    const request: RequestInput<'attempt:start'> = {
      challengeId: this.challenge.id,
      resume:
        attempt === undefined
          ? undefined
          : { attempt, match: current?.match ?? 0, step: current?.answers.length ?? 0 },
    };
    while (!session.terminal.stopped.aborted) {
      await connection.link.settle(RETRY_MS);
      const reply = await session.patiently(() => connection.link.request('attempt:start', request));
      if (reply.ok || !PASSING.includes(reply.error.code)) return orFail(reply);
      await sleep(RETRY_MS);
    }
    return undefined;
  }

  private report({ attempt, marks = this.marks, next }: AttemptProgress): void {
    const { terminal } = this.context.session;
    const { attempts, matches } = this.challenge;
    if (this.attempt === undefined)
      terminal.say(
        `Attempt ${attempt} of ${attempts}${marks.length > 0 || next?.step ? ', from where it stopped' : ''}.`,
      );
    this.attempt = attempt;
    for (const [index, { score, failure }] of marks.entries())
      if (index >= this.marks.length)
        terminal.say(`${index + 1}/${matches}: ${formatScore(score)}${failure ? ` - Lost. ${failure}` : ''}`);
    this.marks = marks;
  }

  private async answer({ match, step, snapshot }: Next): Promise<StepAnswer> {
    if (this.current?.match !== match) {
      await this.current?.bot.stop();
      this.current = {
        match,
        bot: await MatchBot.start(this.context.session.terminal, this.setup),
        answers: [],
      };
    }
    const { current } = this;
    const { bot, answers } = current;
    current.stage = snapshot.stage ?? current.stage;
    answers[step] ??= (await bot.ask({ ...snapshot, stage: current.stage }, 0)) ?? {
      failure: bot.failure?.slice(0, MAX_FAILURE_LENGTH),
    };
    return answers[step];
  }
}

export async function playChallenge(
  context: BotContext,
  id: string,
  bot: Omit<BotSetup, 'dialect'>,
  wantsJson?: boolean,
): Promise<void> {
  const { session, api } = context;
  const { terminal } = session;
  const challenge = orFail(await session.patiently(() => new Challenges(api).get(id))).value;
  const page = session.link(`challenges/${challenge.id}`);
  terminal.say(`Challenge "${challenge.title}": ${page}`);
  const spec = await fetchSpec(api, challenge.game, challenge.package);
  const setup = { ...bot, dialect: dialectOf(spec, BOT_SUPPORT.get(spec.id), wantsJson) };
  await MatchBot.checkStart(terminal, setup);

  session.waitsForever = true;
  const player = new AttemptPlayer(context, challenge, setup);
  if (!(await player.play()))
    return terminal.say(
      'The attempt is not finished. Run the same command again before the deadline, and it carries on.',
    );
  const scores = player.marks.map(({ score }) => score);
  terminal.say(
    `Handed in. Mean score: ${formatEstimate(estimate(scores))}, over ${counted(scores.length, 'match', 'matches')}.`,
  );
  const own = await new Challenges(api).attempts(challenge.id);
  const attempts = own.ok ? own.value.attempts : [];
  if (attempts.length > 0)
    terminal.say(
      `Your best attempt, which counts, has ${formatScore(Math.max(...attempts.map(({ score }) => score)))}. Attempts left: ${challenge.attempts - attempts.length}.`,
    );
}
