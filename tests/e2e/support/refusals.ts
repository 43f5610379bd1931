import { refuse, statusOf } from '@fairground/protocol';
import type { Page } from '@playwright/test';

type Code = 'server_full' | 'rate_limited';

/**
 * Answers for the server, as it does when it is busy. Put a socket event, or a part of an API path, in `busy` to have it
 * refused. It holds for the connections that the page opens from now on.
 */
export async function refuseRequests(page: Page) {
  const busy = new Map<string, Code>();
  const refused: string[] = [];
  await page.routeWebSocket(/socket\.io/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      const [, ackId, event = ''] = /^42(\d+)\["([^"]+)"/.exec(String(message)) ?? [];
      const code = busy.get(event);
      if (!code) return server.send(message);
      refused.push(event);
      socket.send(`43${ackId}${JSON.stringify([refuse(code)])}`);
    });
  });
  await page.route(/\/api\/v1\//, (route) => {
    const [, code] = [...busy].find(([part]) => route.request().url().includes(part)) ?? [];
    if (!code) return route.fallback();
    const { error } = refuse(code);
    return route.fulfill({ status: statusOf(error), json: { error } });
  });
  await page.reload();
  return { busy, refused };
}
