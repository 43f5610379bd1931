import { Api, Connection, type Room } from '@fairground/sdk';
import type { ArcadeProcess } from '../../support/arcade-process.ts';
import { must } from '../../support/must.ts';
import { test as base } from './fixtures.ts';

type Play = (
  arcade: ArcadeProcess,
  player: string | { token: string },
  ...room: Parameters<Connection['create']>
) => Promise<Room>;

export const test = base.extend<{ play: Play }>({
  /** Seats a player in a new room, with no browser. A name makes a new player. */
  play: async ({}, use) => {
    const connections: Connection[] = [];
    await use(async ({ url }, player, ...room) => {
      const { token } =
        typeof player === 'string' ? must(await new Api(url).createPlayer(player)).value : player;
      const connection = new Connection({ url, token });
      connections.push(connection);
      return must(await connection.create(...room)).room;
    });
    for (const connection of connections) connection.close();
  },
});

/** Makes the twenty guesses that a vending match needs to be ranked, and leaves. Gives the last snapshot. */
export async function finishRanked(room: Room) {
  for (let guess = 0; guess < 20; guess++) must(await room.act({ type: 'guess', number: 1 + (guess % 5) }));
  must(await room.leave());
  return room.snapshot;
}
