import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { Api, Connection, Nights } from '@fairground/sdk';
import type { Page } from '@playwright/test';
import { must } from '../support/must.ts';
import { joinNight, signUp } from '../support/party.ts';
import { button, expect, expectAccessible, PHONE, startMode, test } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';

const padOf = (page: Page) => page.getByRole('region', { name: 'Your pad' });
const stickOf = (page: Page) => page.getByRole('group', { name: 'Thumb stick' });

async function join(page: Page, name: string) {
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Join').click();
  await expect(padOf(page)).toContainText(name);
}

test('a night of three rounds adds up through a latecomer, a reload and a kill -9', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  const base = onLan(arcade.url);
  const host = await signUp(arcade.url, 'Host');
  const rounds = [
    { game: 'disks', options: { mode: 'arena' }, seconds: 14 },
    { game: 'rps', options: { opponent: 'crowd', throws: 2 } },
    { game: 'asteroids', options: { mode: 'arena' }, seconds: 8 },
  ];
  const { id } = must(await host.nights.create({ rounds, introSeconds: 3, advance: 'manual' })).value;
  const read = async () => must(await host.nights.get(id)).value;
  const screen = await visit(`${base}nights/${id}?view=screen`);
  await expect(screen.getByRole('img', { name: `QR code for ${base}nights/${id}` })).toBeVisible();
  const ann = await visit(`${base}go`, PHONE);
  await ann.getByLabel('Code').fill(await screen.getByRole('status', { name: 'Code' }).innerText());
  await button(ann, 'Join').click();
  await join(ann, 'Ann');
  const guests = [];
  try {
    for (let seat = 0; seat < 20; seat++)
      guests.push(await joinNight(arcade.url, id, `Guest ${seat}`, seat * 977));
    await expect(screen.getByRole('list', { name: 'Players' }).getByRole('listitem')).toHaveCount(21);
    await expectAccessible(screen);

    await host.nights.command(id, 'start');
    await expect(screen.getByRole('region', { name: 'How to play' })).toContainText('Grab the green');
    await expect(screen.locator('[data-phase=playing] canvas')).toBeVisible();
    await ann.reload();
    await expect(stickOf(ann)).toBeVisible();
    await expect(ann.locator('canvas')).toHaveCount(0);
    const watcher = new Connection({ url: arcade.url });
    const { room } = must(await watcher.watch(guests[0].room.id));
    await ann.mouse.move(100, 400);
    await ann.mouse.down();
    await ann.mouse.move(160, 400);
    expect(
      await room.until(({ view }) => view.entities.some(({ seat, pushX }) => seat === 0 && pushX === 1)),
    ).toBeDefined();
    await ann.mouse.up();
    watcher.close();
    const bob = await visit(`${base}nights/${id}`, PHONE);
    await join(bob, 'Bob');
    await expect(padOf(bob)).toContainText('You play in the next round');
    await expect(screen.getByRole('list', { name: 'Standings' })).toBeVisible();
    await expectAccessible(ann);

    await host.nights.command(id, 'next');
    for (const throws of [1, 2]) {
      await expect(screen.getByText(`Throw ${throws} of 2`)).toBeVisible();
      await Promise.all([button(ann, 'rock').click(), button(bob, 'paper').click()]);
    }
    await expect.poll(async () => (await read()).betweenRounds).toBe(true);

    await host.nights.command(id, 'next');
    await expect(screen.locator('[data-phase=playing] canvas')).toBeVisible();
    await arcade.kill();
    await arcade.restart();
    await expect(padOf(bob)).toContainText('You came', { timeout: 40_000 });
    await expect.poll(async () => (await read()).betweenRounds).toBe(true);
    await host.nights.command(id, 'next');

    // The totals are worked out afresh, from the verified records.
    const night = await read();
    const totals = new Map<string, number>();
    for (const { matches } of night.rounds) {
      const record = must(await host.api.match(matches[0].matchId)).value;
      expect(verifyRecord(record, GAMES)).toMatchObject({
        holds: true,
        record: { result: { reason: 'finished' } },
      });
      const { scores } = record.result;
      record.seats.forEach(({ name }, seat) =>
        totals.set(name, (totals.get(name) ?? 0) + scores.filter((score) => score <= scores[seat]).length),
      );
    }
    expect(night.rounds.map(({ results }) => results.length)).toEqual([21, 22, 22]);
    expect(new Map(night.entrants.map(({ name, points }) => [name, points]))).toEqual(totals);
    const [winner] = night.entrants;
    await expect(screen.getByRole('list', { name: 'Podium' })).toContainText(`${winner.points} points`);
    await expect(
      padOf(bob)
        .getByRole('listitem')
        .filter({ hasText: /^\d+Bob/ }),
    ).toContainText(String(totals.get('Bob')));
    await screen.goto(`${base}players/${winner.playerId}`);
    await expect(screen.getByRole('region', { name: 'Wins' })).toContainText('Game night');
  } finally {
    for (const guest of guests) guest.close();
  }
});

test('a host makes a night, the hall and the TV invite people, and the host runs it from a phone', async ({
  visit,
  startArcade,
}) => {
  const arcade = await startArcade();
  const base = onLan(arcade.url);
  const host = await visit(base);
  await host.getByRole('link', { name: 'Host a game night' }).click();
  await host.getByLabel('Title').fill('Club night');
  await host.getByLabel('Your name').fill('Hal');
  await button(host, 'Remove round 2').click();
  await expectAccessible(host);
  await button(host, 'Open for entries').click();
  await expect(host.getByText('5 rounds, starting with Disk arena')).toBeVisible();
  const id = new URL(host.url()).pathname.split('/').at(-1);

  const ann = await visit(`${base}tv`, PHONE);
  await expect(ann.getByRole('heading', { name: 'Join Club night' })).toBeVisible();
  await ann.goto(base);
  await ann.getByRole('link', { name: 'Club night' }).click();
  await join(ann, 'Ann');

  await button(host, 'More').click();
  await button(host, 'Host from my phone').click();
  const phone = await visit(await host.getByRole('textbox', { name: 'Sign-in link' }).inputValue(), PHONE);
  await host.keyboard.press('Escape');
  await button(phone, 'Use this code').click();
  await button(phone, 'Start').click();
  await expect(padOf(ann)).toContainText('Grab the green');
  await button(phone, 'More').click();
  await button(phone, 'Skip this round').click();
  await button(phone, 'Skip it').click();
  await expect(stickOf(ann)).toBeVisible();
  await expect(button(ann, 'Fire')).toBeVisible();
  await button(ann, 'Full picture').click();
  await expect(ann.locator('canvas')).toBeVisible();
  await button(phone, 'Pause').click();
  await expect(host.getByText('The organiser has paused play')).toBeVisible();
  expect(must(await new Nights(new Api(arcade.url)).get(id)).value).toMatchObject({
    status: 'paused',
    round: 2,
  });
});

test('an arena needs no night: one plays rivals, and a friend joins from a pad', async ({ visit }) => {
  const ann = await visit('play/disks');
  await startMode(ann, 'Arena Race', 'Ann');
  await expect(ann.getByRole('list', { name: 'Ranks' })).toContainText('Rival');

  await ann.goto(new URL('/play/asteroids', ann.url()).href);
  const room = await startMode(ann, 'With friends');
  const bob = await visit(`go/${room.split('/').at(-1)}`, PHONE);
  await join(bob, 'Bob');
  await button(ann, 'Start').click();
  await expect(ann.getByRole('region', { name: 'How to play' })).toBeVisible();
  await expect(stickOf(bob)).toBeVisible();
  await bob.reload();
  await expect(padOf(bob)).toContainText('Orange star');
  await expect(ann.locator('[data-phase=playing]')).toBeVisible();
});
