import { Api, Replay } from '@fairground/sdk';
import { expect } from 'vitest';
import { call } from './admin.ts';
import { must } from './must.ts';
import { players, reconnect, shows, startDuel } from './play.ts';
import { fetchText } from './school.ts';
import { WireClient } from './wire-client.ts';

const cellsOf = ({ x, y, length, across }) =>
  Array.from({ length }, (_, at) => (across ? { x: x + at, y } : { x, y: y + at }));

/** Every object in a value that has a ship's place and length. */
function shipsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  const { x, y, length, across } = value;
  return [
    ...(across === undefined ? [] : [JSON.stringify({ x, y, length, across })]),
    ...Object.values(value).flatMap(shipsIn),
  ];
}

/** Plays a duel of Sea Battle, with one player at each address, and looks for each fleet in all that anybody else can get. */
export async function expectHiddenFleets(url: string, otherUrl: string) {
  await call(url, 'PUT admin/games/sea-battle');
  await expect.poll(async () => (await call(otherUrl, 'GET server')).games).toContain('sea-battle');
  const [[ann], [bob]] = [await players(url, 'Ann'), await players(otherUrl, 'Bob')];
  const { roomId, matchId } = await startDuel(ann, bob, { game: 'sea-battle', options: { seats: 2 } });
  // Another tab of a player's, which only watches, is a spectator too.
  const watchers = [
    await WireClient.connect(otherUrl),
    await WireClient.connect(url, { format: 'compact', preview: true }),
    await reconnect(otherUrl, ann),
  ];
  for (const watcher of watchers) await watcher.ask('room:watch', { roomId });
  await watchers[0].ask('hall:watch', {});
  for (const client of [ann, bob]) {
    await client.act(roomId, { type: 'shuffle' });
    await client.act(roomId, { type: 'ready' });
  }
  const fleets = [ann, bob].map(({ snapshot }) => snapshot.private.fleet);
  expect(fleets.map((fleet) => fleet.flatMap(cellsOf).length)).toEqual([17, 17]);
  const targets = fleets.toReversed().map((fleet) => fleet.flatMap(cellsOf));
  // One hit on each ship, and so none is sunk.
  for (const shot of [0, 5, 9, 12, 15])
    for (const [seat, client] of [ann, bob].entries())
      must(await client.act(roomId, { type: 'fire', ...targets[seat].splice(shot, 1, undefined)[0] }));

  const recordedMoments = async () => {
    const { replay } = must(await Replay.open(new Api(url), matchId));
    const segments = await Promise.all(replay.index.segments.map((_, place) => replay.segment(place)));
    return segments.flatMap((segment) => must(segment).moments);
  };
  await expect.poll(async () => (await recordedMoments()).length).toBeGreaterThan(10);
  const recorded = await recordedMoments();
  const paths = [
    `matches/${matchId}`,
    `matches/${matchId}/replay`,
    'rooms',
    'highlights',
    `players/${bob.playerId}`,
    'players/me/data',
  ];
  const routes = await Promise.all(
    paths.map(async (path) => JSON.parse(await fetchText(url, path, ann.token))),
  );
  const forAll = [watchers.map(({ received }) => received), recorded, routes];
  expect(shipsIn(forAll)).toEqual([]);
  expect(JSON.stringify(forAll)).not.toMatch(/"(private|seed|log)":/);
  for (const client of [ann, bob]) {
    expect(shipsIn(client.received.map(([, payload]) => ({ ...payload, private: undefined })))).toEqual([]);
    const shown = new Set(client.all('snapshot').map((snapshot) => JSON.stringify(snapshot.private?.fleet)));
    expect(shown).not.toContain(JSON.stringify(fleets[client === ann ? 1 : 0]));
  }

  const left = targets.map((cells) => cells.filter(Boolean));
  for (const [shot, cell] of left[0].entries()) {
    await ann.act(roomId, { type: 'fire', ...cell });
    await bob.act(roomId, { type: 'fire', ...left[1][shot] });
  }
  await shows(watchers[0], { result: { winner: 0 } });
  expect(shipsIn(watchers[0].snapshot.view)).toEqual(expect.arrayContaining(shipsIn(fleets)));
  expect((await call(url, `GET matches/${matchId}/ratings`)).changes).toHaveLength(2);
}
