import { button, expect, inviteLink, startMode, test } from './support/fixtures.ts';
import { LAN_NAME, onLan } from './support/lan.ts';
import { playRound, tamper } from './support/rps.ts';

test('the Server dialog says why an address is no arcade, and goes to one that is', async ({
  visit,
  arcade,
  startArcade,
}) => {
  const other = await startArcade();
  const page = await visit(arcade.url);
  const connectTo = async (port) => {
    await page.getByLabel('Port').fill(` ${port} `);
    await button(page, 'Connect').click();
  };
  await button(page, 'Server').click();
  await connectTo('80a');
  await expect(page.getByRole('alert')).toContainText('from 1 to 65535');
  await connectTo(arcade.linePort);
  await expect(page.getByRole('alert')).toContainText('is the line port');
  await other.kill();
  await connectTo(other.port);
  await expect(page.getByRole('alert')).toContainText(`No arcade answers at 127.0.0.1:${other.port}`);
  await other.restart();
  await connectTo(other.port);
  await expect(page).toHaveURL(other.url);
});

test('at localhost the page asks once for an address that friends can reach', async ({ visit, arcade }) => {
  const page = await visit(`${arcade.url}play/rps`);
  const room = await startMode(page, 'Duel a friend', 'Ada');
  await page.getByLabel('Address that friends can reach').fill(` ${LAN_NAME.toUpperCase()} `);
  await button(page, 'Save').click();
  expect(await inviteLink(page)).toContain(`${onLan(room)}#invite=`);
  await page.reload();
  await button(page, 'Share').click();
  await expect(page.getByRole('textbox', { name: 'Link to watch' })).toHaveValue(onLan(room));
});

test('under a base path no request leaves the prefix, and links use the public address', async ({
  visit,
  startArcade,
}) => {
  const publicUrl = `http://${LAN_NAME}/arcade/`;
  const arcade = await startArcade('--base-path', '/arcade/', '--public-url', publicUrl);
  const base = `http://127.0.0.1:${arcade.port}/arcade/`;
  const page = await visit('about:blank');
  const paths = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  page.on('websocket', (socket) => paths.push(new URL(socket.url()).pathname));
  await page.goto(base);
  await page.getByRole('link', { name: 'Play Rock' }).click();
  const room = await startMode(page, 'Play the house', 'Ada');
  await page.reload();
  await playRound(page, 1);
  await button(page, 'Share').click();
  await expect(page.getByRole('textbox', { name: 'Link to watch' })).toHaveValue(
    room.replace(base, publicUrl),
  );
  await page.keyboard.press('Escape');
  await button(page, 'Close').click();
  await expect(page.getByRole('link', { name: 'Match record' })).toHaveAttribute('href', /^\/arcade\/api\//);
  await page.getByRole('link', { name: 'Watch the replay' }).click();
  await page.waitForURL(/replays/);
  await page.reload();
  await expect(page.getByText('Replay of')).toBeVisible();
  expect(paths).toContain('/arcade/socket.io/');
  expect(paths.filter((path) => !path.startsWith('/arcade/'))).toEqual([]);
});

test('play falls back to polling when the WebSocket upgrade is dropped', async ({ visit, arcade }) => {
  const page = await visit('about:blank');
  await page.routeWebSocket(/socket\.io/, (socket) => socket.close());
  const polled = page.waitForRequest(/transport=polling/);
  await page.goto(`${arcade.url}play/rps`);
  await startMode(page, 'Play the house', 'Ada');
  await playRound(page, 1);
  await polled;
});

test('a tab whose code is gone after an upgrade reloads with a notice', async ({ visit }) => {
  const page = await visit();
  let reloaded = false;
  page.on('request', (request) => (reloaded ||= request.isNavigationRequest()));
  await page.route(/play-page.*\.js/, (route) =>
    reloaded ? route.continue() : route.fulfill({ status: 404 }),
  );
  await page.getByRole('link', { name: 'Play Rock' }).click();
  await expect(page.getByText('The arcade was updated')).toBeVisible();
  await startMode(page, 'Play the house', 'Ada');
});

test('snapshots that the page cannot read reload it once, and never in a loop', async ({ visit, arcade }) => {
  const player = await visit(`${arcade.url}play/rps`);
  const room = await startMode(player, 'Play the house', 'Ada');
  const page = await visit('about:blank');
  await tamper(page, (message) => message.replace('"rounds":', '"turns":'));
  let loads = 0;
  page.on('request', (request) => request.isNavigationRequest() && loads++);
  await page.goto(room, { waitUntil: 'commit' });
  await expect(page.getByText('do not understand each other')).toBeVisible();
  expect(loads).toBe(2);
});
