import {
  Api,
  Connection,
  followTournament,
  hasEnded,
  sheetPath,
  Tournaments,
  type NewTournament,
} from '@fairground/sdk';
import { z } from 'zod';
import type { LoadClient } from '../../../apps/cli/src/load/client.ts';
import { forEachLimited, upTo } from '../../../apps/cli/src/load/generator.ts';
import { playKeys } from '../../../apps/cli/src/load/play.ts';
import { LIMITS } from '../../../packages/protocol/src/index.ts';
import { fetchInLoops } from './http-cases.ts';
import type { Case, Visitors } from './visitors.ts';

const GIVE_UP_MS = 5 * 60_000;

const duelSchema = z.object({ roomId: z.string(), phase: z.string(), view: z.object({ rounds: z.int() }) });

/** Throws once a round in each room that the client enters, and leaves at the end. */
function playDuels(client: LoadClient): void {
  const seen = new Set<string>();
  client.link.socket.on('snapshot', (snapshot: unknown) => {
    const { roomId, phase, view } = duelSchema.parse(snapshot);
    const id = `${roomId}-${phase}-${view.rounds}`;
    if (seen.has(id)) return;
    seen.add(id);
    if (phase === 'over') void client.ask('room:leave', { roomId });
    if (phase === 'playing')
      void client.ask('room:act', { roomId, id, action: { type: 'throw', move: 'rock' } });
  });
}

/**
 * Plays a tournament of bots to its end, and gives its id. Every entrant follows it, as a real one does, but only the
 * organiser reads the news, and sends them to their rooms.
 */
async function playTournament(visitors: Visitors, size: number, settings: NewTournament): Promise<string> {
  const { url } = visitors;
  const isDuel = settings.game === 'rps';
  const organiser = new Tournaments(new Api(url, (await visitors.signUp()).token));
  const { id } = (await visitors.insist(() => organiser.create({ ...settings, players: 'bots' }))).value;
  const entrants = new Map<string | null, LoadClient>();
  await forEachLimited(upTo(Math.max(2, visitors.scaled(size))), async () => {
    const { token, playerId } = await visitors.signUp(true);
    await visitors.insist(() => new Tournaments(new Api(url, token)).enter(id));
    const client = visitors.connect({ token, format: isDuel ? 'json' : 'compact' });
    if (isDuel) playDuels(client);
    entrants.set(playerId, client);
    await client.link.settle(GIVE_UP_MS);
    await client.ask('tournament:watch', { tournamentId: id });
  });

  async function sit(client: LoadClient, roomId: string, index: number): Promise<void> {
    if (!(await client.ask('room:join', { roomId, rejoin: true }))) return;
    visitors.count('seats taken');
    if (isDuel) return;
    const stop = playKeys({ client, index, roomId }, Infinity, { playsAgain: false });
    visitors.onLeave(stop);
  }

  const connection = new Connection({ url });
  visitors.onLeave(() => connection.close());
  const { live } = await visitors.insist(() => followTournament(connection, id));
  const called = new Set<string>();
  live.updates.add(({ rounds, round }) => {
    for (const { roomId, players, slot } of rounds[round - 1]?.pairings ?? []) {
      if (!roomId || called.has(roomId)) continue;
      called.add(roomId);
      for (const client of players.flatMap((player) => entrants.get(player) ?? []))
        void sit(client, roomId, slot);
    }
  });
  await visitors.insist(() => organiser.command(id, 'start'));
  if (!(await live.until(hasEnded, GIVE_UP_MS))) throw new Error('The tournament did not end.');
  return id;
}

function playRoundRobin(visitors: Visitors, throws: number): Promise<string> {
  const settings = { game: 'rps', format: 'round-robin', options: { throws }, breakSeconds: 0 } as const;
  return playTournament(visitors, LIMITS.roundRobinEntrants, settings);
}

function scoreAttack(game: string): Case['setUp'] {
  return () => ({
    run: (visitors) => playTournament(visitors, LIMITS.entrants, { game, format: 'score-attack' }),
  });
}

export const finishedRoundRobin: Case = {
  title: 'A finished round robin of 64 and its CSV, in 30 loops',
  seconds: 10,
  async setUp(before) {
    const id = await playRoundRobin(before, 1);
    const paths = [`api/v1/tournaments/${id}`, sheetPath(id, 'matches'), sheetPath(id, 'standings')];
    return { run: (visitors) => fetchInLoops(visitors, 30, paths) };
  },
};

export const dragonScoreAttack: Case = {
  title: 'A Dragon score attack of 256',
  seconds: 35,
  ordinary: true,
  setUp: scoreAttack('dragon'),
};

export const asteroidsScoreAttack: Case = {
  title: 'An Asteroids score attack of 256',
  seconds: 35,
  ordinary: true,
  setUp: scoreAttack('asteroids'),
};

export const roundRobin: Case = {
  title: 'A round robin of 64 bots',
  seconds: 20,
  ordinary: true,
  setUp: () => ({ run: (visitors) => playRoundRobin(visitors, 10) }),
};
