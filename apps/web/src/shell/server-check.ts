import { Api, parseServerUrl } from '@fairground/client';
import { sleep } from '@fairground/client/sleep';
import type { Refusal, Reply } from '@fairground/protocol';
import { wantsJoinCode } from '../api/join-code.ts';

const MAX_PORT = 65_535;
const USUAL_LINE_PORT = 4713;
/** The longest that a check takes. A port that accepts the connection and then says nothing uses all of it. */
const CHECK_MS = 4000;

/** Its code is the same for every cause, since none of them is about the arcade that this page came from. */
function badAddress(message: string): Refusal {
  return { ok: false, error: { code: 'invalid_request', message } };
}

/** The host may be a whole pasted address. A port in it wins over the port field. */
export function addressOf(host: string, port: string): Reply<{ url: URL }> {
  const url = parseServerUrl(host);
  if (!url) return badAddress('Enter a host, such as arcade.local or 192.168.1.20.');
  const digits = port.trim();
  if (url.port !== '' || digits === '') return { ok: true, url };
  if (!/^\d+$/.test(digits) || Number(digits) < 1 || Number(digits) > MAX_PORT) {
    return badAddress(`The port must be a whole number from 1 to ${MAX_PORT}.`);
  }
  if (Number(digits) === 443 && !host.includes('://')) url.protocol = 'https:';
  url.port = digits;
  return { ok: true, url };
}

/** A browser hides why a request failed. One that asks to read nothing still shows whether HTTP was spoken. */
function speaksHttp(url: URL): Promise<boolean> {
  return fetch(url, { mode: 'no-cors', signal: AbortSignal.timeout(CHECK_MS) }).then(
    () => true,
    () => false,
  );
}

async function askArcade(url: URL, linePort: number | null | undefined): Promise<Reply> {
  const reply = await new Api(url).server();
  // A private arcade will ask for its own code.
  if (reply.ok || wantsJoinCode(reply.error)) return { ok: true };
  if (reply.error.code !== 'offline' || (await speaksHttp(url))) {
    return badAddress(`Something answers at ${url.host}, but it is not a Fairground arcade.`);
  }
  if ([linePort, USUAL_LINE_PORT].includes(Number(url.port))) {
    return badAddress(`${url.port} is the line port, for text clients. Enter the web port, usually 8080.`);
  }
  if (location.protocol === 'https:' && url.protocol === 'http:') {
    return badAddress(`An https page may not check an http address. Open ${url.href} in a new tab.`);
  }
  return badAddress(`No arcade answers at ${url.host}. Check the host and port, and that it is running.`);
}

/** Refuses, with the likeliest cause, unless an arcade answers at the address. */
export function checkArcade(url: URL, linePort: number | null | undefined): Promise<Reply> {
  const silence = badAddress(
    `No arcade answers at ${url.host} within ${CHECK_MS / 1000} seconds. Check the host and port, or try again.`,
  );
  return Promise.race([askArcade(url, linePort), sleep(CHECK_MS).then(() => silence)]);
}
