// A program of its own: enters a number of bots that throw at random, each with its own player and connection.
import { Api, Connection, followTournament, Tournaments, type Room, type Snapshot } from '@fairground/sdk';
import { MOVES } from '@fairground/games/rps/spec.ts';
import { seatOf } from '@fairground/protocol';
import { randomInt } from 'node:crypto';
import { must } from '../../tests/support/must.ts';

const [url = '', tournamentId = '', count] = process.argv.slice(2);

async function play(room: Room, playerId: string): Promise<void> {
  const seat = seatOf(room.snapshot, playerId) ?? 0;
  const isDue = (now: Snapshot): boolean =>
    now.phase === 'over' || (now.game === 'rps' && now.phase === 'playing' && !now.view.thrown[seat]);
  while (((await room.until(isDue))?.phase ?? 'over') !== 'over')
    await room.act({ type: 'throw', move: MOVES[randomInt(MOVES.length)] ?? 'rock' });
  await room.leave();
}

async function enter(name: string): Promise<void> {
  const { player, token } = must(await new Api(url).createPlayer(name, true)).value;
  must(await new Tournaments(new Api(url, token)).enter(tournamentId));
  const connection = new Connection({ url, token });
  const { live } = must(await followTournament(connection, tournamentId));
  for await (const { room } of live.matches(player.id)) await play(room, player.id);
  connection.close();
}

await Promise.all(Array.from({ length: Number(count) }, (_, bot) => enter(`Bot ${bot + 1}`)));
