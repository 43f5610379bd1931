import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { Api, Connection, Nights } from '@fairground/sdk';
import type { Page } from '@playwright/test';
import { must } from '../support/must.ts';
import { joinNight, signUp } from '../support/party.ts';
import { button, expect, expectAccessible, PHONE, startMode, test } from './support/fixtures.ts';
import { onLan } from './support/lan.ts';

const padOf = (page: Page) => page.getByRole('region', { name: 'Your pad' });
const clockOf = (page: Page) => page.getByRole('timer', { name: 'Time left in the round' });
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
  await host.getByLabel('Length of round 1').selectOption('Length: 3:00');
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
  await expect(phone.getByRole('status', { name: 'Code' })).toHaveText(id);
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
    rounds: [{ options: { seconds: 180 } }, {}, {}, {}, {}],
  });
  await expect(phone.getByText('Round 1 of 4 · Asteroids arena · paused')).toBeVisible();

  await button(phone, 'Join as Hal').click();
  await expect(padOf(phone)).toContainText('You play in the next round');
  await host.reload();
  await expect(host.getByText('The organiser has paused play')).toBeVisible();
  await expect(padOf(host)).toHaveCount(0);
});

test('a night of turn-based rounds shows their clock, shrugs off double taps, and tells everybody the truth', async ({
  visit,
  arcade,
}) => {
  const host = await visit('', { viewport: { width: 1920, height: 1080 } });
  await host.getByRole('link', { name: 'Host a game night' }).click();
  await host.getByLabel('Title').fill('Year 9 end-of-term night');
  await host.getByLabel('Your name').fill('Hal');
  for (let round = 0; round < 6; round++) await button(host, 'Remove round 1').click();
  for (let round = 0; round < 2; round++)
    await host.getByLabel('Add a round').selectOption('Lucky Vending Machine (on their own screens)');
  await host.getByText('More settings').click();
  await host.getByLabel('I call each round myself').check();
  await button(host, 'Open for entries').click();
  await host.waitForURL(/view=screen/);
  const id = new URL(host.url()).pathname.split('/').at(-1);
  const read = async () => must(await new Nights(new Api(arcade.url)).get(id)).value;
  const sam = await visit(`nights/${id}`, PHONE);
  await join(sam, 'Sam');
  const other = await visit(`nights/${id}`, PHONE);
  await join(other, 'Sam');
  const title = host.getByRole('heading', { name: 'Year 9', level: 2 });
  expect(await title.evaluate((heading) => heading.scrollWidth - heading.clientWidth)).toBe(0);

  await button(host, 'More').click();
  await button(host, 'Remove Sam').last().click();
  await expect(host.getByText('loses their points')).toContainText(
    `#${(await read()).entrants[1].playerId.slice(-4)}`,
  );
  await button(host, 'Remove').click();
  await expect(other.getByText('The host has removed you.')).toBeVisible();
  await expect(button(host, 'Remove Sam')).toHaveCount(1);
  await host.keyboard.press('Escape');
  await button(host, 'Start').click();
  await expect(other.getByText('under way')).toBeVisible();
  await expect(other.getByText('you can still join')).toHaveCount(0);

  await expect(clockOf(sam)).toContainText(/1:\d\d/, { timeout: 20_000 });
  await expect(clockOf(host)).toContainText(/1:\d\d/);
  await expect(button(sam, /Set Up New Player/)).toHaveCount(0);
  await button(sam, /Exit Game/).click();
  await expect(sam.getByText('with the score that you have now')).toBeVisible();
  await button(sam, 'Exit').click();

  // The second tap comes as soon as another button has taken the place of the first, with the first one's time.
  const tapTwice = (name: string) =>
    button(host, name).evaluate(async (first) => {
      const { x, y, width, height } = first.getBoundingClientRect();
      const place = { bubbles: true, cancelable: true, clientX: x + width / 2, clientY: y + height / 2 };
      const taps = [new MouseEvent('click', place), new MouseEvent('click', place)];
      const label = first.textContent;
      first.dispatchEvent(taps[0]);
      while (first.isConnected && first.textContent === label) await new Promise(requestAnimationFrame);
      return document.elementFromPoint(place.clientX, place.clientY).dispatchEvent(taps[1]);
    });
  await expect(host.getByRole('list', { name: 'Standings' })).toBeVisible();
  await button(host, 'Pause').press('Enter');
  expect(await tapTwice('Resume')).toBe(false);
  expect(await tapTwice('Next round')).toBe(false);
  const late = await visit(`nights/${id}`, PHONE);
  await join(late, 'Lee');
  await expect(padOf(late)).toContainText('This is the last round');
  expect(await read()).toMatchObject({ status: 'running', round: 2, roundCount: 2 });
  await button(host, 'More').click();
  await button(host, 'End this round').click();
  await button(host, 'End it').click();
  await expect(padOf(late)).toContainText('That was the last round');
});

test("a night's replays open the viewer's own match, and rank a large one", async ({ visit, arcade }) => {
  const host = await signUp(arcade.url, 'Host');
  const rounds = [
    { game: 'disks', options: { mode: 'arena' }, seconds: 1 },
    { game: 'rps', options: { opponent: 'player' }, seconds: 1 },
  ];
  const { id } = must(await host.nights.create({ rounds, introSeconds: 2, breakSeconds: 0 })).value;
  const ann = await visit(`nights/${id}`, PHONE);
  const guests = [];
  try {
    for (let seat = 0; seat < 7; seat++)
      guests.push(await joinNight(arcade.url, id, `Guest ${seat}`, seat * 977));
    await join(ann, 'Ann');
    await host.nights.command(id, 'start');
    const night = await guests[0].live.until(({ status }) => status === 'finished');
    const { playerId } = night.entrants.find(({ name }) => name === 'Ann');
    const own = night.rounds[1].matches.find(({ players }) => players.includes(playerId));
    const links = ann.getByRole('link', { name: 'Replay:' });
    await expect(links.last()).toHaveAttribute('href', `/replays/${own.matchId}`);
    await links.first().click();
    await expect(ann.getByText('Replay of 8 players')).toBeVisible();
    await expect(ann.getByRole('list', { name: 'Final scores' })).toContainText('Ann');
  } finally {
    for (const guest of guests) guest.close();
  }
});

test("an arena's title stays in one piece on a phone", async ({ visit }) => {
  const ann = await visit('play/asteroids', PHONE);
  await startMode(ann, 'With friends', 'Ann');
  await expect(button(ann, 'Pad only')).toBeVisible();
  const { height } = await ann.getByRole('heading', { name: 'Asteroids', level: 1 }).boundingBox();
  expect(height).toBeLessThan(30);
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
