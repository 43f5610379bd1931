import { Api, Connection, followTournament, Tournaments } from '@fairground/sdk';
import { readyMatchOf } from '@fairground/protocol';
import { readFile } from 'node:fs/promises';
import { must } from '../support/must.ts';
import { button, expect, expectAccessible, PHONE, startTournament } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';
import { test } from './support/players.ts';
import { throwMove } from './support/rps.ts';

/** Of any two, the earlier throws paper and the later rock. The first and the last are in browsers. */
const PECKING_ORDER = ['<b>Ada</b>', 'Cy', 'Di', 'Ed', 'Bo'];
const PATIENCE_MS = 100_000;

async function enterBySocket(url: string, id: string, name: string) {
  const { token, player } = must(await new Api(url).createPlayer(name)).value;
  must(await new Tournaments(new Api(url, token)).enter(id));
  const connection = new Connection({ url, token });
  const { live } = must(await followTournament(connection, id));
  const play = async () => {
    for await (const { room } of live.matches(player.id)) {
      await room.until(({ phase }) => phase === 'playing', PATIENCE_MS);
      const stronger = PECKING_ORDER.find((each) => room.snapshot.seats.some((seat) => seat.name === each));
      must(await room.act({ type: 'throw', move: stronger === name ? 'paper' : 'rock' }));
      await room.until(({ phase }) => phase === 'over', PATIENCE_MS);
      await room.leave();
    }
  };
  return { done: play().finally(() => connection.close()) };
}

test('a knockout of five people, in browsers and sockets, runs to a winner on the TV', async ({
  startArcade,
  visit,
}) => {
  const arcade = await startArcade();
  const teacher = await visit(onLan(arcade.url));
  await teacher.getByRole('banner').getByRole('link', { name: 'Contests' }).click();
  await teacher.getByRole('radio', { name: 'Tournament' }).check();
  await teacher.getByRole('radiogroup', { name: 'First to' }).getByLabel('1', { exact: true }).check();
  await teacher.getByText('More settings').click();
  await teacher.getByLabel('I call each round myself').check();
  await teacher.getByLabel('Title').fill('Friday <i>Cup</i>');
  await teacher.getByLabel('Your name').fill('Teacher');
  await expectAccessible(teacher);
  await button(teacher, 'Open for entries').click();
  const link = await teacher.getByLabel('Link to the tournament').inputValue();
  const id = link.split('/').at(-1) ?? '';
  await expect(button(teacher, 'Start')).toBeDisabled();

  const [ada, bo] = [await visit(link, PHONE), await visit(link)];
  const pupils = [
    { page: ada, name: '<b>Ada</b>', key: 'p' },
    { page: bo, name: 'Bo', key: 'r' },
  ] as const;
  for (const { page, name } of pupils) {
    await page.getByLabel('Your name').fill(name);
    await button(page, 'Enter').click();
    await expect(page.getByText('You are in!')).toBeVisible();
  }
  const sockets = await Promise.all(['Cy', 'Di', 'Ed'].map((name) => enterBySocket(arcade.url, id, name)));

  // A pupil who wanders off is fetched all the same.
  await bo.getByRole('link', { name: 'Scores' }).click();

  const tv = teacher;
  await tv.getByRole('link', { name: 'Show on TV' }).click();
  await expect(tv.getByRole('img', { name: `QR code for ${link}` })).toBeVisible();
  await expect(tv.getByRole('list', { name: 'Entrants' }).getByRole('listitem')).toHaveCount(5);

  const watcher = new Connection({ url: arcade.url });
  const followed = must(await followTournament(watcher, id)).live;
  const idOf = (name) => followed.tournament.entrants.find((entrant) => entrant.name === name)?.playerId;
  for (const [index, title] of ['Quarter-finals', 'Semi-finals', 'Final'].entries()) {
    await (index === 0 ? startTournament(tv) : button(tv, 'Next round').click());
    const begun = await followed.until(
      ({ round, rounds }) =>
        round === index + 1 && rounds[index].pairings.every((each) => each.roomId ?? each.outcome),
    );
    const due = pupils.filter(({ name }) => begun && readyMatchOf(begun, idOf(name)));
    for (const { page } of due)
      await expect(page.getByText(`Friday <i>Cup</i> · ${title} · Duel, first to 1`)).toBeVisible();
    if (title === 'Final') {
      await expect(tv.getByRole('region', { name: 'Live match' })).toContainText('<b>Ada</b>');
      await expect(tv.getByRole('region', { name: 'Bracket' })).toContainText('Final');
      await expectAccessible(tv);
    }
    for (const { page, key } of due) await throwMove(page, key);
    for (const { page } of due) {
      const back = page.getByRole('link', { name: 'To the tournament' });
      // The page goes back by itself too, and on a slow machine may have done so already.
      await expect(back.or(page.getByRole('region', { name: 'Bracket' }))).toBeVisible();
      await expect(button(page, /Rematch|Play again/)).toHaveCount(0);
      if (title !== 'Final') await back.evaluateAll((links) => links[0]?.click());
    }
  }
  watcher.close();
  await Promise.all(sockets.map(({ done }) => done));

  await expect(ada.getByText('You won the tournament!')).toBeVisible();
  await expect(bo.getByText(/You finished \d/)).toBeVisible();
  await expect(tv.getByRole('list', { name: 'Podium' }).getByRole('listitem').first()).toHaveText(
    '<b>Ada</b>1st',
  );
  await expectAccessible(ada);
  await expect(bo.getByRole('region', { name: 'Bracket' }).getByRole('link', { name: 'Replay' })).toHaveCount(
    4,
  );

  const download = bo.waitForEvent('download');
  await bo.getByRole('link', { name: 'CSV of standings' }).click();
  expect((await readFile(await (await download).path(), 'utf8')).split('\n')[1]).toContain('<b>Ada</b>');
  await ada.getByRole('link', { name: 'Replay' }).last().click();
  await expect(ada.getByText('Friday <i>Cup</i> · Final · Replay of')).toBeVisible();
});

test('in a private arcade, a score attack shows its clock, has no second try, and still gives its CSV', async ({
  startArcade,
  visit,
}) => {
  const arcade = await startArcade('--join-code', 'sesame', '--base-path', '/arcade');
  const page = await visit(`${onLan(arcade.url)}tournaments#code=sesame`, PHONE);
  await page.getByRole('radio', { name: 'Score attack Dragon Caverns' }).check();
  await page.getByLabel('Your name').fill('Ada');
  await button(page, 'Open for entries').click();
  await button(page, 'Enter as Ada').click();
  await startTournament(page);

  await expect(page.getByRole('timer', { name: 'Time left' })).toHaveText(/^(2:00|1:\d\d)$/);
  await expect(button(page, /Restart|Pause/)).toHaveCount(0);
  await button(page, 'Leave').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Leave' }).click();
  await expect(page.getByText('Finished', { exact: true })).toBeVisible();

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'CSV of standings' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toContain('Ada');
});

test('a score attack says that all start together, and has no podium if nobody scores', async ({
  arcade,
  visit,
}) => {
  const { token } = must(await new Api(arcade.url).createPlayer('Teacher')).value;
  const organiser = new Tournaments(new Api(arcade.url, token));
  const { id } = must(await organiser.create({ game: 'asteroids', format: 'score-attack' })).value;
  must(await organiser.enter(id));
  const page = await visit(`tournaments/${id}`);
  await page.getByLabel('Your name').fill('Ada');
  await button(page, 'Enter').click();
  await expect(page.getByText('You are in!')).toBeVisible();
  must(await organiser.command(id, 'start'));
  await expect(page.getByRole('region', { name: 'Lobby' })).toContainText('All runs start together');
  await button(page, 'Leave').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Leave' }).click();
  await expect(page.getByRole('region', { name: 'Standings' })).toBeVisible();
  must(await organiser.command(id, 'hurry'));
  await expect(page.getByText('Nobody scored, so there is no winner.')).toBeVisible();
  await expect(page.getByRole('row').filter({ hasText: 'Teacher' })).toContainText('did not play');
});
