import type { Snapshot } from '@fairground/protocol';
import { Failure, type BotAnswer, type BotDialect } from 'fairground/game';
import type { Terminal } from '../../session/terminal.ts';
import { missingFile } from '../program/advice.ts';
import { Program, type ProgramSetup } from '../program/program.ts';

export interface BotSetup extends Omit<ProgramSetup<BotAnswer>, 'parse'> {
  dialect: BotDialect;
}

/** Each match of a run says the same things about its bot's output, and once is enough. */
const said = new WeakMap<Terminal, Set<string>>();
const MAX_SAID = 20;
const START_CHECK_MS = 1500;

/** A bot for one lockstep match. It is a new process, so no earlier match can change how it plays this one. */
export class MatchBot {
  /** Why it gave no answer. */
  failure: string | undefined;
  private readonly program: Program<BotAnswer>;
  private readonly stopper = new AbortController();
  private isFirst = true;

  private constructor(
    private readonly terminal: Terminal,
    private readonly setup: BotSetup,
  ) {
    const lines = said.get(terminal) ?? new Set();
    said.set(terminal, lines);
    terminal.stopped.addEventListener('abort', this.abort);
    this.program = new Program(
      {
        stopped: this.stopper.signal,
        say: (...some) =>
          terminal.say(
            ...some.filter((line) => !lines.has(line) && lines.size < MAX_SAID && lines.add(line)),
          ),
        fail: (message) => {
          this.failure ??= message;
          this.abort();
        },
      },
      { ...setup, parse: setup.dialect.parse },
    );
  }

  /** Throws if the command cannot be run at all, since it would then lose every match. */
  static async start(terminal: Terminal, setup: BotSetup): Promise<MatchBot> {
    const bot = new MatchBot(terminal, setup);
    if (!(await bot.program.started()) && bot.failure) throw new Failure(bot.failure);
    return bot;
  }

  /** Throws if the command ends before it has been given anything, as one with a syntax error does. */
  static async checkStart(terminal: Terminal, setup: BotSetup): Promise<void> {
    const bot = await MatchBot.start(terminal, setup);
    await bot.program.settle(START_CHECK_MS);
    await bot.stop();
    if (bot.failure) throw new Failure(`${bot.failure} No attempt was used.`);
  }

  /** Undefined if it has failed, or the runner was stopped. */
  async ask(snapshot: Snapshot, seat: number): Promise<BotAnswer | undefined> {
    const { dialect, command } = this.setup;
    const line = (this.isFirst ? dialect.opening : undefined) ?? dialect.ask(snapshot, seat);
    const answer = await this.program.ask(line);
    if (this.failure && this.failure === missingFile(command)) throw new Failure(this.failure);
    this.isFirst = false;
    return answer;
  }

  async stop(): Promise<void> {
    this.terminal.stopped.removeEventListener('abort', this.abort);
    await this.program.stop();
  }

  private readonly abort = (): void => this.stopper.abort();
}
