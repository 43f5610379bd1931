import { backoffMs, isBusy } from '@fairground/client';
import { CLIENT_ERRORS, type ErrorBody } from '@fairground/protocol';

export const RETRY_MS = 2000;

/** `invalid_reply` is what a proxy's error page comes to, while the server behind it is down. */
const UNREACHABLE = ['offline', 'invalid_reply', 'shutting_down'];
const PASSING = ['storage_unavailable', 'room_moving'];

export const BUSY_TEXT = 'The arcade is busy just now. Please try again in a moment.';
const USUAL_BUSY_MESSAGES: string[] = [CLIENT_ERRORS.server_full[1], CLIENT_ERRORS.rate_limited[1]];

/** Whether an error says that the server was not there, and nothing about what was asked. */
export function isUnreachable({ code }: ErrorBody): boolean {
  return UNREACHABLE.includes(code);
}

/** Whether the same request may well succeed in a moment. */
export function isTemporary(error: ErrorBody): boolean {
  return isUnreachable(error) || isBusy(error) || PASSING.includes(error.code);
}

/** The wait before a page asks again, after so many failures in a row. */
export function retryMs(error: ErrorBody | undefined, failures: number, jitter?: number): number {
  return isBusy(error) ? backoffMs(failures + 1, undefined, jitter) : RETRY_MS;
}

/** What to tell somebody whose button was refused. A reason of the server's own, such as too many wrong codes, stands. */
export function describeError({ message }: ErrorBody): string {
  return USUAL_BUSY_MESSAGES.includes(message) ? BUSY_TEXT : message;
}
