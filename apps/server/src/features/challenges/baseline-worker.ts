// Plays simple bots on a challenge's seeds, off the main thread. The only program that it runs is the arcade's own starter.
import {
  chooseGame,
  createStream,
  dialectOf,
  Lockstep,
  LOCKSTEP_NAME,
  optionsForSeed,
  random,
  randomItem,
  type Game,
  type LockstepAnswer,
} from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { loadBotSupport } from '@fairground/games/bots.ts';
import { jsonObjectSchema, KEYS, type JsonObject, type Manifest } from '@fairground/protocol';
import { openGame, randomValue, readPackage } from '@fairground/sandbox';
import { createInterface } from 'node:readline';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { z } from 'zod';

const requestSchema = z.object({
  game: z.string(),
  options: jsonObjectSchema,
  seeds: z.array(z.string()),
  playSeconds: z.int().nullable(),
  packageFile: z.instanceof(Uint8Array).optional(),
  starterUrl: z.string().optional(),
});
export type BaselineRequest = Omit<z.infer<typeof requestSchema>, 'packageFile'> & {
  packageFile?: Uint8Array;
};

const KEY_CHANGE_CHANCE = 0.25;
const RANDOM_TRIES = 400;

/** Plays a match to its end. */
type Bot = (lockstep: Lockstep, game: Game) => void | Promise<void>;

function takeStep(lockstep: Lockstep, answer: LockstepAnswer | undefined): void {
  if (answer && lockstep.answer(0, answer).ok) lockstep.advance();
  else lockstep.forfeit(0);
}

function idle(lockstep: Lockstep): void {
  while (!lockstep.isOver) takeStep(lockstep, {});
}

function randomBot(manifest: Manifest | undefined): Bot {
  return (lockstep, { realtime, spec: { drill = [] } }) => {
    const stream = createStream(lockstep.played.match.seed, 'baseline');
    const anyAction = (): JsonObject =>
      jsonObjectSchema
        .catch({})
        .parse(
          manifest && (drill.length === 0 || random(stream) < 0.5)
            ? randomValue(manifest.schemas.action ?? {}, stream)
            : randomItem(stream, drill),
        );
    for (let tries = 0; !lockstep.isOver;) {
      if (realtime)
        takeStep(
          lockstep,
          random(stream) < KEY_CHANGE_CHANCE ? { keys: KEYS.filter(() => random(stream) < 0.4) } : {},
        );
      else if (lockstep.answer(0, { action: anyAction() }).ok) {
        lockstep.advance();
        tries = 0;
      } else if (++tries > RANDOM_TRIES) lockstep.forfeit(0);
    }
  };
}

function starterBot(url: string): Bot {
  return async (lockstep, { id, spec }) => {
    const dialect = dialectOf(spec, (await loadBotSupport()).get(id));
    const program = new Worker(new URL(url), { stdin: true, stdout: true });
    const lines = createInterface({ input: program.stdout })[Symbol.asyncIterator]();
    while (!lockstep.isOver) {
      const snapshot = lockstep.snapshot(0);
      const opening = lockstep.step === 0 ? dialect.opening : undefined;
      program.stdin?.write(`${opening ?? dialect.ask(snapshot, 0)}\n`);
      const line = await lines.next();
      const parsed = line.done ? undefined : dialect.parse(line.value);
      takeStep(lockstep, parsed?.ok ? parsed.answer : undefined);
    }
    await program.terminate();
  };
}

const { game: id, options, seeds, playSeconds, packageFile, starterUrl } = requestSchema.parse(workerData);
const file = packageFile && readPackage(packageFile);
const games = file?.ok ? [await openGame(file.value)] : GAMES;
const spec = games.findLast((game) => game.id === id)?.spec;
const bots: [name: string, bot: Bot | undefined][] = [
  ['Idle', playSeconds === null ? undefined : idle],
  ['Random', randomBot(file?.ok ? file.value.manifest : undefined)],
  ['Starter', starterUrl === undefined ? undefined : starterBot(starterUrl)],
];

const played: { name: string; scores: number[] }[] = [];
for (const [name, bot] of bots) {
  if (!bot || !spec) continue;
  const scores: number[] = [];
  for (const seed of seeds) {
    const chosen = chooseGame(games, id, optionsForSeed(spec, options, seed));
    if (!chosen.ok) throw new Error(chosen.error.message);
    const setup = {
      id: name,
      options: chosen.options,
      seed,
      names: [LOCKSTEP_NAME],
      seconds: playSeconds ?? 0,
    };
    const lockstep = new Lockstep(chosen.game, setup);
    await bot(lockstep, chosen.game);
    scores.push(lockstep.score(0));
  }
  played.push({ name, scores });
}
parentPort?.postMessage(played);
