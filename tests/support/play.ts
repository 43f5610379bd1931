// Shortcuts for tests that play through sockets and routes alone.
import { expect } from 'vitest';
import { call } from './admin.ts';
import { WireClient } from './wire-client.ts';

export const DUEL = { game: 'rps', options: { opponent: 'player', wins: 2 } };

export async function players(url: string, ...names: string[]) {
  const clients = [];
  for (const name of names) clients.push(await WireClient.player(url, name));
  return clients;
}

/** The same player, on a new connection. */
export async function reconnect(url: string, { token, playerId }) {
  return Object.assign(await WireClient.connect(url, { token }), { token, playerId });
}

export function shows(client, snapshot: object) {
  return expect.poll(() => client.snapshot, { interval: 20 }).toMatchObject(snapshot);
}

export async function startDuel(creator, guest, request = {}) {
  const { roomId } = await creator.ask('room:create', { ...DUEL, ...request });
  await guest.ask('room:join', { roomId });
  return { roomId, matchId: guest.snapshot.matchId };
}

export async function winRounds(roomId: string, winner, loser, rounds: number) {
  for (let round = 0; round < rounds; round++)
    await Promise.all([winner.throw(roomId, 'paper'), loser.throw(roomId, 'rock')]);
}

export async function winDuel(winner, loser, options = {}) {
  const all = { ...DUEL.options, ...options };
  const { roomId, matchId } = await startDuel(winner, loser, { options: all });
  await winRounds(roomId, winner, loser, all.throws ?? all.wins);
  await Promise.all([winner, loser].map((client) => client.ask('room:leave', { roomId })));
  return matchId;
}

/** With its entrants entered, and not yet started. */
export async function openTournament(url: string, organiser, entrants, request: object) {
  const { id } = await call(url, 'POST tournaments', { game: 'rps', ...request }, organiser.token);
  const path = `tournaments/${id}`;
  for (const { token } of entrants) await call(url, `POST ${path}/entrants`, {}, token);
  const read = async () => (await fetch(`${url}api/v1/${path}`)).json();
  const pairingOf = async ({ playerId }) => {
    const { rounds, round } = await read();
    return rounds[round - 1].pairings.find((pairing) => pairing.players.includes(playerId));
  };
  return {
    id,
    read,
    pairingOf,
    order: (name: string) => call(url, `POST ${path}/${name}`, {}, organiser.token),
    withdraw: ({ playerId, token }) => call(url, `DELETE ${path}/entrants/${playerId}`, {}, token),
    becomes: (expected: object) => expect.poll(read).toMatchObject(expected),
    /** Takes the player's seat, once there is one. */
    async sit(client) {
      await expect.poll(async () => (await pairingOf(client))?.roomId).toBeTruthy();
      const { roomId } = await pairingOf(client);
      await client.ask('room:join', { roomId });
      return roomId;
    },
    /** Each row of the standings as an object. */
    async sheet() {
      const text = await (await fetch(`${url}api/v1/${path}/standings.csv`)).text();
      const [header, ...rows] = text
        .trim()
        .split('\r\n')
        .map((row) => row.split(','));
      return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
    },
  };
}
