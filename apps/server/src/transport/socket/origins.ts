import { cleanText } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import type { IncomingHttpHeaders } from 'node:http';
import type { ServerOptions } from 'socket.io';
import type { Settings } from '../../settings.ts';

/** The log names this many different origins that were refused, and then no more. */
const LOGGED_ORIGINS = 20;
const LOGGED_LENGTH = 200;

/** The hosts that the browser asked for. A page cannot set these headers, so they need no trusted proxy. */
function hostsOf({ host, forwarded, 'x-forwarded-host': forwardedHost }: IncomingHttpHeaders): string[] {
  const standard = /\bhost="?([^";,]+)/i.exec(forwarded ?? '')?.[1];
  return [host, standard, ...String(forwardedHost ?? '').split(',')].flatMap((name) =>
    name ? name.trim().toLowerCase() : [],
  );
}

function isOwnPage(origin: string, headers: IncomingHttpHeaders): boolean {
  if (headers['sec-fetch-site'] === 'same-origin') return true;
  if (!URL.canParse(origin)) return false;
  const { protocol, hostname, port } = new URL(origin);
  // Many proxies pass the host on without its port.
  const names = [hostname, `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`];
  return hostsOf(headers).some((host) => names.includes(host));
}

/**
 * Keeps pages of other sites from opening sockets, which a browser would let them do. Only the first request of a
 * connection is checked: later ones carry its id, which no other page has seen.
 *
 * Behind a proxy that hides the host, the arcade's own WebSocket looks foreign. Its page then starts by polling
 * and upgrades, and a browser sends no Origin with a GET to the page's own site.
 */
export function originOptions(
  { allowedOrigins, publicUrl }: Pick<Settings, 'allowedOrigins' | 'publicUrl'>,
  log: FastifyBaseLogger,
): Pick<ServerOptions, 'allowRequest' | 'cors'> {
  const allowed = publicUrl ? [...allowedOrigins, new URL(publicUrl).origin] : allowedOrigins;
  const allowsAll = allowed.includes('*');
  const logged = new Set<string>();
  return {
    cors: allowedOrigins.length > 0 ? { origin: allowsAll || allowed } : undefined,
    allowRequest({ url = '', headers }, answer) {
      // JSONP polling runs in a script tag, which any page may read, and which sends no Origin.
      if (new URL(url, 'http://arcade').searchParams.has('j')) return answer('JSONP is not served.', false);
      const { origin } = headers;
      if (!origin || allowsAll || allowed.includes(origin) || isOwnPage(origin, headers))
        return answer(null, true);
      if (logged.size < LOGGED_ORIGINS && !logged.has(origin)) {
        logged.add(origin);
        log.warn(
          { origin: cleanText(origin).slice(0, LOGGED_LENGTH) },
          "A page of another site was refused a socket. To allow it, set --allow-origin. If that is this arcade's own address, set --public-url.",
        );
      }
      answer('Pages of other sites may not connect. The host can allow one with --allow-origin.', false);
    },
  };
}
