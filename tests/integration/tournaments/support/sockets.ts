import { Api, Connection, followTournament, Tournaments } from '@fairground/sdk';
import { hasEnded } from '@fairground/protocol';
import { onTestFinished } from 'vitest';

const PATIENCE_MS = 110_000;

export async function signUp(url: string, name: string, bot = false) {
  const { player, token } = (await new Api(url).createPlayer(name, bot)).value;
  const api = new Api(url, token);
  return { ...player, token, api, tournaments: new Tournaments(api) };
}

export async function follow(url: string, id: string, token?: string) {
  const connection = new Connection({ url, token });
  onTestFinished(() => connection.close());
  const { live } = await followTournament(connection, id);
  return { connection, live, ended: () => live.until(hasEnded, PATIENCE_MS) };
}

/** Enters, and plays every RPS match with `moveAt(throw)`. `onThrow` is awaited before each. */
export async function compete(url: string, id: string, entrant, moveAt, onThrow?) {
  const { connection, live } = await follow(url, id, entrant.token);
  await entrant.tournaments.enter(id);
  async function play() {
    for await (const { room, round } of live.matches(entrant.id)) {
      const isDone = () => room.snapshot.phase === 'over' || room.notice || live.stopped;
      for (let count = 0; !isDone(); count++) {
        await room.until(
          ({ phase, view }) => isDone() || (phase === 'playing' && view.rounds >= count),
          PATIENCE_MS,
        );
        if (isDone()) break;
        await onThrow?.({ round, count, connection });
        while (!isDone() && !(await room.act({ type: 'throw', move: moveAt(count) }, `${count}`)).ok)
          await room.snapshots.next(() => true, 200);
      }
      await room.leave();
    }
  }
  return { live, done: play() };
}
