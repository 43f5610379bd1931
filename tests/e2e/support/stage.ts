import { Api, Connection } from '@fairground/sdk';
import type { Key } from '../../../packages/protocol/src/index.ts';
import type { Page } from '@playwright/test';
import type { ArcadeProcess } from '../../support/arcade-process.ts';
import { must } from '../../support/must.ts';
import { expect, inviteLink } from './fixtures.ts';

const KEY_NAMES = {
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  fire: 'Space',
  special: 'Shift',
};

export function stageOf(page: Page) {
  return page.getByRole('region', { name: 'Game', exact: true });
}

export function expectPhase(page: Page, phase: string) {
  return expect(stageOf(page)).toHaveAttribute('data-phase', phase);
}

export function expectFullScreen(page: Page) {
  return expect
    .poll(() => stageOf(page).evaluate((stage) => document.fullscreenElement?.contains(stage)))
    .toBe(true);
}

/** A new player with no browser, whose connection ends with the page. */
export async function connectAs(arcade: ArcadeProcess, page: Page, name: string) {
  const { token } = must(await new Api(arcade.url).createPlayer(name)).value;
  const connection = new Connection({ url: arcade.url, token });
  page.once('close', () => connection.close());
  return connection;
}

/** Seats such a player in the lobby that the page shows. */
export async function joinByInvite(arcade: ArcadeProcess, page: Page, name: string) {
  const { pathname, hash } = new URL(await inviteLink(page));
  const connection = await connectAs(arcade, page, name);
  const invite = new URLSearchParams(hash.slice(1)).get('invite');
  return must(await connection.join(pathname.split('/').at(-1), { invite })).room;
}

/** What the server says of the room that a page shows. It ends with the page. */
export async function watchRoom(arcade: ArcadeProcess, page: Page) {
  const connection = new Connection({ url: arcade.url });
  page.once('close', () => connection.close());
  const reply = await connection.watch(new URL(page.url()).pathname.split('/').at(-1) ?? '');
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.room;
}

/** Presses and releases real keys as `choose` says, until it gives undefined. */
export async function steer(page: Page, choose: () => Key[] | undefined) {
  let held: Key[] = [];
  for (let keys = choose(); ; keys = choose()) {
    for (const key of held) if (!keys?.includes(key)) await page.keyboard.up(KEY_NAMES[key]);
    if (!keys) return;
    for (const key of keys) if (!held.includes(key)) await page.keyboard.down(KEY_NAMES[key]);
    held = keys;
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}
