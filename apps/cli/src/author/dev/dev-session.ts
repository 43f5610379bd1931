import { RulesError, type Game } from '@fairground/engine';
import {
  LIMITS,
  refuse,
  TICKS_PER_FRAME,
  type DevBuild,
  type DevCommand,
  type DevUpdate,
  type JsonObject,
  type Reply,
} from '@fairground/protocol';
import { expectValid, locate, type GamePackage } from '@fairground/sandbox';
import { Failure } from 'fairground/game';
import { z } from 'zod';
import { startGame } from '../../common/package-file.ts';
import { packFolder } from '../pack.ts';
import { DevMatch } from './dev-match.ts';

const PRINTED_LINES = 60;
/** The strict checks take time of their own. */
const CALL_MS = 4 * LIMITS.gameCallMs;

/** A game's folder as it was last saved, and a match of it. */
export class DevSession {
  private file: GamePackage | undefined;
  private game: Game | undefined;
  private stateSchema: z.ZodType | undefined;
  private match: DevMatch | undefined;
  private run = 0;
  private isPaused = true;
  /** A mistake in the files stays until they are saved again. One in a match goes when that is taken back. */
  private problems: { build?: string; view?: string; match?: string } = {};
  private readonly printed: string[] = [];

  /** `onProblem` hears of each new mistake. */
  constructor(
    private readonly folder: string,
    private readonly onProblem: (problem: string) => void,
  ) {}

  get build(): DevBuild | undefined {
    const { file } = this;
    return (
      file && {
        hash: file.hash,
        info: file.manifest,
        code: { script: file.view.code, styles: file.view.styles },
      }
    );
  }

  get isTicking(): boolean {
    return !!this.game?.realtime && !this.isPaused && !!this.match?.played.running;
  }

  /** Packs the folder again, and plays the match so far under the new rules. Says whether the game has changed. */
  async reload(): Promise<boolean> {
    try {
      const { file } = await packFolder(this.folder);
      this.problems.build = undefined;
      if (file.hash === this.file?.hash) return false;
      const game = await startGame(file, {
        strict: true,
        callMs: CALL_MS,
        onLog: (line) => this.print(line),
      });
      const before = this.match;
      [this.file, this.game, this.problems] = [file, game, {}];
      this.stateSchema = z.fromJSONSchema(file.stateSchema);
      this.guard(() => {
        const options = game.parseOptions(before?.options ?? this.firstOptions(game, file));
        const kept = options.ok ? before : undefined;
        this.begin(game, options.ok ? options.value : {}, kept?.played.match.seed);
        // A real-time match that is over would only end again.
        if (kept && (kept.played.running || !game.realtime)) this.match?.replay(kept);
        return undefined;
      });
      return true;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.note('build', error.message);
      return false;
    }
  }

  tick(): void {
    this.guard(() => void this.match?.advance(TICKS_PER_FRAME));
  }

  obey(command: DevCommand): Reply {
    const { match, game } = this;
    if (command.type === 'viewError') {
      const place = locate(command.stack, 'view.js', this.file?.view.origins ?? {});
      if (!this.problems.view) this.note('view', `${place ?? 'The view'}: ${command.message}`);
    } else if (command.type === 'pause') this.isPaused = command.paused;
    else if (command.type === 'restart' && game)
      return this.guard(() => this.begin(game, command.options ?? match?.options ?? {}));
    else if (match) return this.guard(() => this.play(match, command));
    return { ok: true };
  }

  describe(): DevUpdate {
    let match: DevUpdate['match'];
    this.guard(() => void (match = this.match?.describe(this.run, this.isPaused && !!this.game?.realtime)));
    const { stateSchema } = this;
    this.guard(() => void (match && stateSchema && expectValid(stateSchema, match.state, 'state')));
    const { build, view, match: inMatch } = this.problems;
    return { problem: build ?? inMatch ?? view, printed: this.printed, match };
  }

  /** A game for two is shown with both seats at first. */
  private firstOptions(game: Game, { manifest }: GamePackage): JsonObject {
    const shared = manifest.modes.find(({ inviteOnly }) => inviteOnly)?.options;
    return (!game.realtime && shared) || {};
  }

  private begin(game: Game, given: JsonObject, seed?: string): Reply {
    const options = game.parseOptions(given);
    if (!options.ok) return options;
    this.afresh();
    this.printed.length = 0;
    this.match = undefined;
    this.match = new DevMatch(game, options.value, seed);
    return { ok: true };
  }

  private afresh(): void {
    this.run++;
    this.problems = { build: this.problems.build };
  }

  private play(match: DevMatch, command: DevCommand): Reply {
    if (command.type === 'act') {
      const parsed = match.played.match.game.parseAction(command.action);
      if (!parsed.ok)
        this.note(
          'view',
          `The view sent ${JSON.stringify(command.action)}, which "action" in the spec does not allow: ${parsed.error.message}`,
        );
      return match.act(command.seat, command.action);
    }
    if (command.type === 'timeout') return match.expireTurn();
    if (command.type === 'keys') {
      match.holdKeys(command.seat, command.keys);
      if (command.keys.length > 0 && !this.problems.match) this.isPaused = false;
      return { ok: true };
    }
    this.isPaused = true;
    if (command.type === 'forward') match.advance(1);
    else {
      this.afresh();
      match.stepBack();
    }
    return { ok: true };
  }

  private guard(work: () => Reply | undefined): Reply {
    try {
      return work() ?? { ok: true };
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      this.isPaused = true;
      this.note('match', error.message);
      return refuse('game_failed', error.message);
    }
  }

  private note(kind: keyof DevSession['problems'], problem: string): void {
    if (this.problems[kind] !== problem) this.onProblem(problem);
    this.problems[kind] = problem;
  }

  private print(line: string): void {
    if (this.printed.push(line) > PRINTED_LINES) this.printed.shift();
  }
}
