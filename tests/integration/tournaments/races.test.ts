import { expect, test } from 'vitest';
import { startTournament } from './support/hall.ts';

test('a knockout of Disk races is decided by score when time is up, or at once when a player leaves', async () => {
  const request = { game: 'disks', format: 'knockout', playSeconds: 2, breakSeconds: 0 };
  const { rooms, entrants, view, pass, settle } = await startTournament(['Ann', 'Bob', 'Cy', 'Di'], request);
  for (const entrant of entrants) await entrant.join();
  const [played, left] = (await view()).rounds[0].pairings;
  const [quitter] = entrants.filter(({ id }) => id === left.players[0]);
  await pass(3500, 250);
  rooms.directory.find(played.roomId).state.match.state.ships[1].score = 3;
  await quitter.room.leave(quitter.visitor);
  await settle();
  expect((await view()).rounds[0].pairings[1]).toMatchObject({ outcome: 'forfeit', winner: left.players[1] });
  await pass(2000, 250);
  const { rounds } = await view();
  expect(rounds[0].pairings[0]).toMatchObject({ outcome: 'played', scores: [0, 3] });
  expect(rounds[1].pairings[0].players).toEqual([played.players[1], left.players[1]]);
});
