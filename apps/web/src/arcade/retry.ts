import { sleep } from '@fairground/client/sleep';
import type { ErrorBody } from '@fairground/protocol';
import { arcadeApi } from './join-code.ts';

export const RETRY_MS = 2000;

/** `invalid_reply` is what a proxy's error page comes to, while the server behind it is down. */
const UNREACHABLE = ['offline', 'invalid_reply', 'shutting_down'];
const BUSY = ['rate_limited', 'storage_unavailable', 'room_moving'];

/** Whether an error says that the server was not there, and nothing about what was asked. */
export function isUnreachable({ code }: ErrorBody): boolean {
  return UNREACHABLE.includes(code);
}

/** Whether the same request may well succeed in a moment. */
export function isPassing(error: ErrorBody): boolean {
  return isUnreachable(error) || BUSY.includes(error.code);
}

export async function serverAnswers(): Promise<boolean> {
  const reply = await arcadeApi().server();
  return reply.ok || !isUnreachable(reply.error);
}

let polling: Promise<void> | undefined;

/** Resolves the next time that the server answers. Everything that waits shares one request every `RETRY_MS`. */
export function serverIsBack(): Promise<void> {
  return (polling ??= (async () => {
    do await sleep(RETRY_MS);
    while (!(await serverAnswers()));
    polling = undefined;
  })());
}
