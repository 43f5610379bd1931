import { followTournament, Tournaments, type LiveTournament, type ReadyMatch } from '@fairground/client';
import { hasEnded, type Pairing, type Tournament } from '@fairground/protocol';
import { Failure, orFail } from 'fairground/game';
import type { Bot } from './bot.ts';
import { playMatch, reportResult, type BotContext } from './match.ts';

const VERDICT_WAIT_MS = 2000;

const STATUS_LINES: Partial<Record<Tournament['status'], string>> = {
  open: 'Waiting for the organiser to start it ...',
  paused: 'The organiser has paused the tournament.',
};

function describeOutcome({ status, entrants, winners }: Tournament, playerId: string): string {
  const me = entrants.find((entrant) => entrant.playerId === playerId);
  if (status === 'cancelled') return 'The tournament was cancelled.';
  if (status !== 'finished' && me?.status === 'eliminated') return `${me.name} is out of the tournament.`;
  if (status !== 'finished') return 'Your bot is no longer in the tournament: it was withdrawn or removed.';
  const names = entrants.filter((entrant) => winners.includes(entrant.playerId)).map(({ name }) => name);
  const winner = names.length > 0 ? ` Won by ${names.join(' and ')}.` : '';
  const place = me?.rank ? ` ${me.name} has place ${me.rank} of ${entrants.length}.` : '';
  return `The tournament is over.${winner}${place}`;
}

/** Only the tournament knows who forfeited a match, and its update comes a moment after the room's. */
async function awaitVerdict(
  live: LiveTournament,
  { round, pairing }: ReadyMatch,
): Promise<Pairing | undefined> {
  const find = ({ rounds }: Tournament): Pairing | undefined =>
    rounds[round - 1]?.pairings.find(({ slot, status }) => slot === pairing.slot && status === 'done');
  await live.until((tournament) => find(tournament) !== undefined, VERDICT_WAIT_MS);
  return find(live.tournament);
}

async function playPairing(
  context: BotContext,
  bot: Bot,
  live: LiveTournament,
  match: ReadyMatch,
): Promise<void> {
  const { session, player } = context;
  const { room, round, pairing } = match;
  const opponent = live.tournament.entrants.find(
    ({ playerId }) => playerId !== player.id && pairing.players.includes(playerId),
  );
  const against = opponent ? `, against ${opponent.name}` : '';
  session.terminal.say(`Round ${round}${against}. Watch at ${session.link(`rooms/${room.id}`)}`);
  const last = await playMatch(context, bot, room);
  if (room.notice?.code === 'seat_taken_over')
    throw new Failure(`Another runner has taken over the seat of ${player.name}.`);
  // Leaving would forfeit the match. A seat that is only dropped waits for the bot to be started again.
  if (session.terminal.stopped.aborted) return;
  if (!room.closed) await room.leave();
  const verdict = last.result?.reason === 'left' ? await awaitVerdict(live, match) : undefined;
  if (verdict?.scores.length !== 0) reportResult(session, last);
  for (const { playerId, name } of live.tournament.entrants) {
    if (verdict?.forfeited.includes(playerId))
      session.terminal.say(`${name} forfeits: it did not come, dropped out, or was too slow too often.`);
  }
}

/** Enters a tournament, or comes back to it, and plays each of the bot's matches as it is called. */
export async function playInTournament(context: BotContext, id: string): Promise<void> {
  const { session, api, connection, player } = context;
  const { terminal } = session;
  const { live } = orFail(await session.patiently(() => followTournament(connection, id)));
  const { title, game, entrants } = live.tournament;
  const me = entrants.find(({ playerId }) => playerId === player.id);
  terminal.say(`Tournament "${title}": ${session.link(`tournaments/${live.tournament.id}`)}`);
  if (me && (hasEnded(live.tournament) || me.status === 'eliminated'))
    return terminal.say(describeOutcome(live.tournament, player.id));

  const bot = await context.startBot(game);
  if (!bot) return;
  const entered = await session.patiently(() => new Tournaments(api).enter(id));
  if (!entered.ok && entered.error.code === 'entries_closed' && !me && !hasEnded(live.tournament))
    throw new Failure(
      `${entered.error.message} A bot that is in it comes back with the --name and address that it entered with.`,
    );
  orFail(entered);
  // The HTTP reply can arrive before the socket's update.
  await live.until(({ entrants: all }) => all.some(({ playerId }) => playerId === player.id));
  terminal.say(me ? `${player.name} is back in.` : `${player.name} has entered.`);

  let status: Tournament['status'] | undefined;
  const printStatus = (tournament: Tournament): void => {
    const line = tournament.status === status ? undefined : STATUS_LINES[tournament.status];
    status = tournament.status;
    if (line) terminal.say(line);
  };
  printStatus(live.tournament);
  live.updates.add(printStatus);
  session.waitsForever = true;
  if (terminal.stopped.aborted) live.stop();
  terminal.stopped.addEventListener('abort', () => live.stop());

  for await (const match of live.matches(player.id)) await playPairing(context, bot, live, match);
  if (live.error) throw new Failure(live.error.message);
  if (terminal.stopped.aborted)
    terminal.say(
      `${player.name} is still entered. Run the same command again to carry on: until then it loses what it misses.`,
    );
  else terminal.say(describeOutcome(live.tournament, player.id));
}
