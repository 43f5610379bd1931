import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import type { ArcadeProcess } from '../../support/arcade-process.ts';
import { test as base } from './fixtures.ts';
import { onLan } from './lan.ts';

type Direction = 'up' | 'down';

/** A TCP relay to an arcade. What it holds back in a stall arrives when it is mended, as on a real network. */
async function openLink(port: number) {
  const readers = { up: new Set<Socket>(), down: new Set<Socket>() };
  let stalled: Direction[] = [];
  let isCut = false;

  const server = createServer((client) => {
    if (isCut) return void client.destroy();
    const upstream = connect(port, '127.0.0.1');
    for (const [direction, from, to] of [
      ['up', client, upstream],
      ['down', upstream, client],
    ] as const) {
      readers[direction].add(from);
      from.setNoDelay().on('data', (chunk) => to.write(chunk));
      from.on('error', () => {}).on('close', () => to.end());
      if (stalled.includes(direction)) from.pause();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const cut = () => {
    isCut = true;
    for (const socket of [...readers.up, ...readers.down]) socket.destroy();
  };
  return {
    url: onLan(`http://127.0.0.1:${server.address().port}/`),
    /** Nothing more passes, and nothing closes. `up` is towards the server. */
    stall(directions: Direction[] = ['up', 'down']) {
      stalled = directions;
      for (const direction of directions) for (const socket of readers[direction]) socket.pause();
    },
    cut,
    mend() {
      stalled = [];
      isCut = false;
      for (const socket of [...readers.up, ...readers.down]) socket.resume();
    },
    close() {
      cut();
      server.close();
    },
  };
}

type Link = Awaited<ReturnType<typeof openLink>>;

export const test = base.extend<{ linkTo: (arcade: ArcadeProcess) => Promise<Link> }>({
  linkTo: async ({}, use) => {
    const links: Link[] = [];
    await use(async ({ port }) => {
      const link = await openLink(port);
      links.push(link);
      return link;
    });
    for (const link of links) link.close();
  },
});
