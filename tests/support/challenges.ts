// Challenges, set through the routes and played over a plain socket.
import { call } from './admin.ts';
import { must } from './must.ts';
import { WireClient } from './wire-client.ts';

export const inMinutes = (minutes: number) => new Date(Date.now() + 60_000 * minutes).toISOString();

export async function setChallenge(url: string, token: string, fields: object = {}) {
  const request = { game: 'disks', matches: 2, playSeconds: 2, closesAt: inMinutes(60), ...fields };
  const made = await call(url, 'POST challenges', request, token);
  if (made.status !== 201) throw new Error(JSON.stringify(made));
  return made;
}

/** A connected bot: a guest's, or with `ownerToken`, that person's. */
export async function connectBot(url: string, name: string, ownerToken?: string) {
  const key = ownerToken && (await call(url, 'POST players/me/bot-key', undefined, ownerToken)).key;
  const { token, player } = await call(
    url,
    key ? 'POST bots' : 'POST players',
    { name, bot: true },
    key ?? '',
  );
  return Object.assign(await WireClient.connect(url, { token }), { token, playerId: player.id });
}

/** Answers until the attempt is over, or for so many steps, and gives the last reply. */
export async function playAttempt(
  bot: WireClient,
  challengeId: string,
  answer: (next) => object = () => ({}),
  steps = Infinity,
) {
  let reply = must(await bot.ask('attempt:start', { challengeId }));
  for (let left = steps; reply.next && left > 0; left--) {
    const { match, step } = reply.next;
    reply = must(await bot.ask('attempt:step', { match, step, ...answer(reply.next) }));
  }
  return reply;
}

export function readCsv(text: string) {
  const [header, ...rows] = text
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
}
