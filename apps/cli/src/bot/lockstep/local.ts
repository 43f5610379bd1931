// `fairground bot --local`: lockstep matches on this computer, with no server.
import {
  chooseGame,
  dialectOf,
  LOCKSTEP_NAME,
  optionsForSeed,
  RulesError,
  type Game,
  type LockstepSetup,
  type Seed,
} from '@fairground/engine';
import { GAMES } from '@fairground/games';
import {
  CHALLENGE_DEFAULTS,
  counted,
  hashText,
  LIMITS,
  TICKS_PER_SECOND,
  type JsonObject,
} from '@fairground/protocol';
import type { GamePackage } from '@fairground/sandbox';
import { Failure } from 'fairground/game';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import open from 'open';
import { CATALOG } from '../../common/catalog.ts';
import { describeCause } from '../../common/failure.ts';
import { readPackageFile, startGame } from '../../common/package-file.ts';
import { Terminal } from '../../session/terminal.ts';
import { BOT_SUPPORT } from '../dialects.ts';
import { givenOptions, nameFrom, type Flags } from '../flags.ts';
import type { BotSetup } from './match-bot.ts';
import { playLocalMatch, type PlayedMatch } from './play-match.ts';
import { writeReplayPage } from './replay-page.ts';
import { estimate, isMoreThanNoise } from './statistics.ts';
import {
  describeMatch,
  differencesOf,
  summarize,
  worstOf,
  type Contenders,
  type MatchReport,
} from './summary.ts';

const DEFAULT_MATCHES = 10;
const ID_LENGTH = 16;

interface Rules {
  /** Every version. */
  games: readonly Game[];
  newest: Game;
  file?: GamePackage;
}

async function rulesFor(game: string): Promise<Rules> {
  const builtIn = GAMES.findLast(({ id }) => id === game);
  if (builtIn) return { games: GAMES, newest: builtIn };
  if (!/[./\\]/.test(game))
    throw new Failure(
      `--local plays ${CATALOG.ids.join(', ')}, or an installed game from its file: --game ${game}.fgame. The arcade's host can download that.`,
    );
  const file = await readPackageFile(game);
  const newest = await startGame(file);
  return { games: [newest], newest, file };
}

function seedsOf({ seed = [1], matches, watch }: Flags): Seed[] {
  const [first = 1] = seed;
  if (seed.length > 1 || typeof first === 'string') return watch ? [first] : seed.slice(0, matches);
  if ((matches ?? 0) > LIMITS.localMatches)
    throw new Failure(`A local run can have up to ${LIMITS.localMatches} matches.`);
  return Array.from({ length: watch ? 1 : (matches ?? DEFAULT_MATCHES) }, (_, index) => first + index);
}

function contendersOf(words: string[], { versus, compare }: Flags): Contenders & { commands: string[][] } {
  const mode = versus ? 'versus' : compare ? 'compare' : 'alone';
  const cut = words.indexOf('--');
  if (mode !== 'alone' && (cut < 1 || cut === words.length - 1))
    throw new Failure(
      `--${mode} needs two bots, each after its own --, such as: -- python3 new.py -- python3 old.py`,
    );
  const commands = mode === 'alone' ? [words] : [words.slice(0, cut), words.slice(cut + 1)];
  const names = commands.map(nameFrom);
  return { mode, commands, names: new Set(names).size < names.length ? ['The first', 'The second'] : names };
}

/** The rules and the setup of one match, with a seat for each name. */
function planMatch(
  { games, newest: { id, spec } }: Rules,
  flags: Flags,
  seed: Seed,
  names: string[],
): { game: Game; setup: LockstepSetup } {
  const support = BOT_SUPPORT.get(id);
  const duel: JsonObject = support?.quickMatch ?? { seats: 2 };
  const given =
    names.length > 1 ? { ...duel, ...givenOptions(flags) } : optionsForSeed(spec, givenOptions(flags), seed);
  const parsed = chooseGame(games, id, given);
  const room = parsed.ok ? support?.newRoom?.(parsed.options, given) : undefined;
  const chosen = room ? chooseGame(games, id, room.options) : parsed;
  if (!chosen.ok) throw new Failure(`Those are not options of ${id}: ${chosen.error.message}`);
  const { game, options } = chosen;
  const { capacity, minPlayers } = game.seating(options);
  if (names.length < minPlayers)
    throw new Failure(`That game needs ${minPlayers} players. --versus plays two bots against each other.`);
  if (names.length > capacity)
    throw new Failure('That game has no seat for a second bot. --compare plays both on the same seeds.');
  // A duel has its length in its options.
  const turns = names.length > 1 && room ? LIMITS.lockstepTurns : room?.turns;
  const seconds = flags.seconds ?? CHALLENGE_DEFAULTS.playSeconds;
  return {
    game,
    setup: { id: hashText(`match:${seed}`).slice(0, ID_LENGTH), options, seed, names, seconds, turns },
  };
}

function resultFor({ lockstep, failure }: PlayedMatch, seat: number): { score: number; error?: string } {
  return { score: lockstep.score(seat), error: lockstep.failedSeat === seat ? failure : undefined };
}

function writeReport(path: string, game: string, matches: MatchReport[], { mode }: Contenders): void {
  const differences = differencesOf(matches);
  const comparison =
    mode === 'compare'
      ? { ...estimate(differences), isMoreThanNoise: isMoreThanNoise(differences) }
      : undefined;
  try {
    mkdirSync(dirname(resolve(path)), { recursive: true });
    const report = { game, ...estimate(matches.map(({ score }) => score)), difference: comparison, matches };
    writeFileSync(path, `${JSON.stringify(report, null, 2)}\n`);
  } catch (error) {
    throw new Failure(`Cannot write ${path}: ${describeCause(error)}`);
  }
}

/** The command as it was typed, for one seed. */
function watchCommand(program: string, seed: Seed): string {
  const words = process.argv.slice(2);
  const cut = words.includes('--') ? words.indexOf('--') : words.length;
  const isDropped = (word: string | undefined): boolean => /^--(seed|matches|report)(=|$)/.test(word ?? '');
  const flags = words
    .slice(0, cut)
    .filter(
      (word, index) => !isDropped(word) && !(isDropped(words[index - 1]) && !words[index - 1]?.includes('=')),
    );
  const at = flags.indexOf('--local') + 1;
  const all = [
    ...flags.slice(0, at),
    '--seed',
    String(seed),
    '--watch',
    ...flags.slice(at),
    ...words.slice(cut),
  ];
  return [program, ...all.map((word) => (/[\s;&|()'*]/.test(word) ? `"${word}"` : word))].join(' ');
}

/** `program` is how the runner is typed, and `runner` its file. */
export async function playLocally(
  words: string[],
  flags: Flags,
  runner: URL,
  program: string,
): Promise<void> {
  const rules = await rulesFor(flags.game);
  const { id, spec } = rules.newest;
  const contenders = contendersOf(words, flags);
  const { mode, commands, names } = contenders;
  const dialect = dialectOf(spec, BOT_SUPPORT.get(id), flags.json);
  const bots = commands.map((command): BotSetup => ({
    command,
    runner,
    dialect,
    timeoutMs: flags.timeout * 1000,
  }));
  const seeds = seedsOf(flags);
  const terminal = new Terminal();
  let watched: PlayedMatch | undefined;

  /** `order` has the bot for each seat. */
  async function play(seed: Seed, order: number[]): Promise<PlayedMatch | undefined> {
    const { game, setup } = planMatch(
      rules,
      flags,
      seed,
      order.length > 1 ? order.map((bot) => names[bot] ?? '') : [LOCKSTEP_NAME],
    );
    const watchedSeat = flags.watch && order.includes(0) ? order.indexOf(0) : undefined;
    const played = await playLocalMatch(
      terminal,
      game,
      setup,
      order.flatMap((bot) => bots[bot] ?? []),
      watchedSeat,
    );
    if (played?.watched) watched = played;
    return played;
  }

  async function playSeed(seed: Seed): Promise<MatchReport | undefined> {
    // The bots take turns to have the first seat.
    const seat = mode === 'versus' && typeof seed === 'number' ? 1 - (seed % 2) : 0;
    const played = await play(seed, mode === 'versus' ? [seat, 1 - seat] : [0]);
    const second = mode === 'compare' ? played && (await play(seed, [1])) : played;
    if (!played || !second) return undefined;
    const {
      winner,
      played: { match },
    } = played.lockstep;
    return {
      seed,
      ...resultFor(played, seat),
      ...(match.game.realtime && { seconds: match.tick / TICKS_PER_SECOND }),
      ...(mode !== 'alone' && { other: resultFor(second, mode === 'versus' ? 1 - seat : 0) }),
      ...(mode === 'versus' && { outcome: winner === null ? 'drawn' : winner === seat ? 'won' : 'lost' }),
    };
  }

  const matches: MatchReport[] = [];
  try {
    terminal.say(
      `${spec.title}: ${counted(seeds.length, 'match', 'matches')}, with no server. Ctrl-C stops.`,
    );
    for (const seed of seeds) {
      const report = await playSeed(seed).catch((error: unknown) => {
        throw error instanceof RulesError
          ? new Failure(`The game's rules failed on seed ${seed}. ${error.message}`)
          : error;
      });
      if (!report) break;
      const rung = mode === 'versus' ? {} : optionsForSeed(spec, {}, seed);
      const against = Object.entries(rung).map(
        ([name, value]) => ` [${name} ${String(givenOptions(flags)[name] ?? value)}]`,
      );
      terminal.say(
        `${matches.push(report)}/${seeds.length}${against.join('')} ${describeMatch(report, contenders)}`,
      );
    }
    const [worst] = worstOf(matches);
    if (!worst) return;
    terminal.say(...summarize(matches, contenders));
    if (flags.report) writeReport(flags.report, id, matches, contenders);
    if (!watched) return terminal.say(`To watch seed ${worst.seed}: ${watchCommand(program, worst.seed)}`);
    const path = await writeReplayPage(watched, worst.seed, rules.file);
    terminal.say(`The replay is ${path}`);
    if (terminal.interactive) await open(path).catch(() => terminal.say('Open that file in a browser.'));
  } finally {
    terminal.close();
  }
}
