import type { ErrorBody } from '@fairground/protocol';

export const RETRY_MS = 2000;

/** `invalid_reply` is what a proxy's error page comes to, while the server behind it is down. */
const UNREACHABLE = ['offline', 'invalid_reply', 'shutting_down'];
const BUSY = ['rate_limited', 'storage_unavailable', 'room_moving'];

/** Whether an error says that the server was not there, and nothing about what was asked. */
export function isUnreachable({ code }: ErrorBody): boolean {
  return UNREACHABLE.includes(code);
}

/** Whether the same request may well succeed in a moment. */
export function isTemporary(error: ErrorBody): boolean {
  return isUnreachable(error) || BUSY.includes(error.code);
}
