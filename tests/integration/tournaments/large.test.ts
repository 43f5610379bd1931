import { LIMITS } from '@fairground/protocol';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, call } from '../../support/admin.ts';
import { arcadeForFile } from '../../support/arcades.ts';
import { must } from '../../support/must.ts';
import { follow, signUp } from './support/sockets.ts';

const { url } = await arcadeForFile('--admin-token', ADMIN_TOKEN);

async function fill(settings, size) {
  const { tournaments } = await signUp(url, 'Teacher');
  const { id } = must(await tournaments.create(settings)).value;
  const entrants = await Promise.all(Array.from({ length: size }, (_, n) => signUp(url, `Pupil ${n}`)));
  const answers = await Promise.all(entrants.map((entrant) => entrant.tournaments.enter(id)));
  return { id, tournaments, entrants, answers };
}

test('when more enter at once than there are places, each who gets one is in their own answer', async () => {
  const { entrants, answers } = await fill({ game: 'disks', format: 'score-attack' }, LIMITS.entrants + 2);
  const outcomes = answers.map(
    ({ value, error }, n) =>
      error?.code ?? value.entrants.some(({ playerId }) => playerId === entrants[n].id),
  );
  expect(outcomes.filter((outcome) => outcome !== true)).toEqual(['tournament_full', 'tournament_full']);
});

test('the largest round robin is served whole, and while many fetch it a change shows in the next answer', async () => {
  const { id, tournaments, entrants } = await fill(
    { game: 'rps', format: 'round-robin' },
    LIMITS.roundRobinEntrants,
  );
  must(await tournaments.command(id, 'start'));
  await Promise.all(entrants.slice(1).map((entrant) => entrant.tournaments.withdraw(id).then(must)));
  const pairs = (entrants.length * (entrants.length - 1)) / 2;
  const finished = must(await tournaments.get(id)).value;
  expect(finished.status).toBe('finished');
  const pairings = finished.rounds.flatMap((round) => round.pairings);
  expect(pairings.map(({ outcome }) => outcome)).toEqual(Array(pairs).fill('forfeit'));
  const watchers = await Promise.all(Array.from({ length: 12 }, () => follow(url, id)));
  for (const { live } of watchers) expect(live.tournament.rounds).toHaveLength(finished.rounds.length);

  const read = async (path) => (await fetch(`${url}api/v1/tournaments/${id}${path}`)).text();
  const paths = ['', '/matches.csv', '/standings.csv'];
  expect(parse(await read('/matches.csv'), { columns: true })).toHaveLength(pairs);
  let isFetching = true;
  const loops = [...paths, ...paths].map(async (path) => {
    while (isFetching) await read(path);
  });
  must(await entrants[0].api.rename('Rude'));
  for (const body of await Promise.all(paths.map(read))) expect(body).toContain('Rude');
  await call(url, `PUT admin/players/${entrants[0].id}/ban`);
  for (const body of await Promise.all(paths.map(read))) expect(body).not.toContain('Rude');
  isFetching = false;
  await Promise.all(loops);
});
