// The conformance suite for a package: it plays random matches, and looks at each after every input.
import { canonicalJson, LocalMatch, Match, RulesError, verifyRecord, type Game } from '@fairground/engine';
import {
  counted,
  fixedOptions,
  hashText,
  LIMITS,
  refuse,
  TICKS_PER_FRAME,
  TICKS_PER_SECOND,
  type FinishedRecord,
  type JsonObject,
  type Manifest,
  type Reply,
} from '@fairground/protocol';
import { z } from 'zod';
import type { GamePackage } from '../package-file.ts';
import { openGame, sandboxedGame } from '../sandboxed-game.ts';
import { startStopwatch } from '../time-limit.ts';
import { ComparingCaller } from './comparing-caller.ts';
import { Inspector } from './inspector.ts';
import { RandomPlayer } from './random-player.ts';
import { checkView } from './view-check.ts';

/** The strict checks take time of their own. The record is run again without them, under the real limit. */
const STRICT_CALL_MS = 4 * LIMITS.gameCallMs;
/** After this many refusals in a row, random play is taken to be stuck. */
const MAX_REFUSALS = 400;
const MAX_OPTION_SETS = 8;
const MEASURED_TICKS = 3000;
const HARD_TO_GUESS =
  'If its moves are hard to guess, give their numbers a min and a max, or list some moves as "drill" in the spec.';
const DATE = '2000-01-01T00:00:00.000Z';

/** `steps` are tries of an action, or fifths of a second. They are shared out among the game's modes. */
const EFFORT = {
  quick: { steps: 300, matchesPerMode: 2 },
  thorough: { steps: 2000, matchesPerMode: 10 },
};

export interface CheckReport {
  matches: number;
  /** Those that reached the game's own end. */
  finished: number;
  actions: number;
  ticks: number;
  /** The mean processor time of a tick, or in a turn-based game of an action. */
  costMs: number;
  /** Things that the author should look at, which do not stop the game from being installed. */
  warnings: string[];
}

/** Every set of options that the game's pages and contests offer. */
function optionSets(game: Game, { modes, rounds = [], tournaments }: Manifest): JsonObject[] {
  const inTournaments = (tournaments?.formats ?? []).flatMap((format) =>
    tournaments ? { ...tournaments.people, ...fixedOptions(tournaments, format) } : [],
  );
  const sets = [{}, ...[...modes, ...rounds].map(({ options = {} }) => options), ...inTournaments].map(
    (given) => {
      const parsed = game.parseOptions(given);
      if (parsed.ok) return parsed.value;
      throw new RulesError(
        `The spec offers the options ${JSON.stringify(given)}, which its own schema refuses: ${parsed.error.message}`,
      );
    },
  );
  return [...new Map(sets.map((options) => [canonicalJson(options), options])).values()].slice(
    0,
    MAX_OPTION_SETS,
  );
}

function checkManifest(game: Game, { realtime, tables, tournaments }: Manifest): void {
  if (realtime !== (tables?.entities !== undefined))
    throw new RulesError('Only a real-time game has tables, and they must include its entities.');
  for (const format of tournaments?.formats ?? []) {
    const options = game.parseOptions(
      tournaments && { ...tournaments.people, ...fixedOptions(tournaments, format) },
    );
    const seats = options.ok ? game.seating(options.value).capacity : 0;
    if (format === 'score-attack' ? !realtime || seats !== 1 : seats !== 2)
      throw new RulesError(
        "The spec's tournaments do not fit the game. A score attack needs a real-time game for one, and the other formats two seats.",
      );
  }
}

class Checker {
  readonly report: CheckReport = { matches: 0, finished: 0, actions: 0, ticks: 0, costMs: 0, warnings: [] };
  readonly records: FinishedRecord[] = [];
  stuckOn = '';
  private readonly stateSchema: z.ZodType;

  constructor(
    private readonly game: Game,
    private readonly file: GamePackage,
  ) {
    this.stateSchema = z.fromJSONSchema(file.stateSchema);
  }

  /** Gives the steps that it took. */
  play(options: JsonObject, players: number, maxSteps: number): number {
    const { report, game } = this;
    const names = Array.from({ length: players }, (_, seat) => `Player ${seat + 1}`);
    const played = new LocalMatch(game, {
      id: 'check',
      options,
      seed: hashText(`check ${report.matches++}`),
      names,
    });
    const { match } = played;
    const inspector = new Inspector(match, this.stateSchema);
    const player = new RandomPlayer(played, this.file.manifest);
    let steps = 0;
    for (inspector.inspect(played.snapshot()); played.running && steps < maxSteps; steps++) {
      player.step();
      if (player.refusals.count === 0 || game.realtime) inspector.inspect(played.snapshot());
      else if (player.refusals.count >= MAX_REFUSALS) break;
    }
    inspector.finish();
    if (played.running && player.refusals.count >= MAX_REFUSALS) this.stuckOn = player.refusals.reason;
    if (match.dueEnd() === 'finished') report.finished++;
    for (let seat = 0; played.running; seat++) played.apply({ type: 'leave', seat });
    played.end();
    inspector.inspect(played.snapshot());
    match.rank(false);
    report.ticks += match.tick;
    report.actions += played.log.filter(({ type }) => type === 'action').length;
    this.records.push(played.toRecord(DATE));
    return steps;
  }
}

/** The mean time of a tick, when they are run as a room runs them, or else of an action. */
function measureCost(game: Game, records: FinishedRecord[]): number {
  const elapsedMs = startStopwatch();
  let count = 0;
  for (const record of records) {
    const match = new Match(game, record, record.seed);
    for (const entry of record.log) {
      while (match.tick < entry.tick && match.step(Math.min(TICKS_PER_FRAME, entry.tick - match.tick)));
      match.replay(entry);
    }
    count += game.realtime ? match.tick : match.entries;
    if (count >= MEASURED_TICKS) break;
  }
  return elapsedMs() / Math.max(1, count);
}

function warningsOf({ report, stuckOn }: Checker, { realtime }: Manifest): string[] {
  const warnings: string[] = [];
  if (stuckOn)
    warnings.push(
      `Random play got stuck: ${stuckOn.replace(/\.$/, '')}. If a player could get stuck too, look at isFinished. ${HARD_TO_GUESS}`,
    );
  else if (report.finished === 0 && !realtime)
    warnings.push(
      `None of ${counted(report.matches, 'random match', 'random matches')} came to an end. Look at isFinished, unless the game is a long one.`,
    );
  if (realtime && report.costMs > LIMITS.gameTickMs / 4)
    warnings.push(
      `A room takes ${Math.round((report.costMs * TICKS_PER_SECOND) / 10)}% of a processor. Keep the state small, and do less in each tick.`,
    );
  return warnings;
}

async function check(file: GamePackage, effort: keyof typeof EFFORT): Promise<CheckReport> {
  const { manifest } = file;
  checkView(file.view);
  const caller = new ComparingCaller(file.rules, STRICT_CALL_MS);
  await caller.load();
  const game = sandboxedGame(file, caller, true);
  const sets = optionSets(game, manifest);
  checkManifest(game, manifest);
  const checker = new Checker(game, file);
  const { steps, matchesPerMode } = EFFORT[effort];
  for (const options of sets) {
    const { capacity, minPlayers } = game.seating(options);
    let left = steps / sets.length;
    for (let count = 0; count < matchesPerMode && left > 0; count++)
      left -= checker.play(options, capacity, left);
    if (minPlayers < capacity) checker.play(options, minPlayers, steps / 20);
  }

  if (checker.stuckOn && checker.report.actions === 0 && !manifest.realtime)
    throw new RulesError(
      `The rules refused every action that was tried, the last with: ${checker.stuckOn.replace(/\.$/, '')}. Does "action" in the spec have every field that act reads? ${HARD_TO_GUESS}`,
    );

  const plain = await openGame(file);
  for (const record of checker.records) {
    const verdict = verifyRecord(record, [plain]);
    if (!verdict.holds) throw new RulesError(`A match did not replay: ${verdict.difference}`);
  }
  const { report } = checker;
  report.costMs = measureCost(plain, checker.records);
  if (manifest.realtime && report.costMs > LIMITS.gameTickMs)
    throw new RulesError(
      `The rules are too slow: a tick takes ${report.costMs.toFixed(1)} ms, and the limit is ${LIMITS.gameTickMs} ms. Do less in each tick.`,
    );
  return { ...report, warnings: warningsOf(checker, manifest) };
}

/** It runs for seconds without a break, so a server calls it in a worker. `takenIds` are the built-in games'. */
export async function checkPackage(
  file: GamePackage,
  takenIds: readonly string[],
  effort: keyof typeof EFFORT,
): Promise<Reply<{ report: CheckReport }>> {
  const { id } = file.manifest;
  if (takenIds.includes(id))
    return refuse(
      'invalid_game',
      `The id "${id}" is a built-in game's. Give your game another id in its spec.`,
    );
  try {
    return { ok: true, report: await check(file, effort) };
  } catch (error) {
    if (error instanceof RulesError) return refuse('invalid_game', error.message);
    throw error;
  }
}
