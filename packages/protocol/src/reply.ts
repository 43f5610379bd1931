import { z } from 'zod';

/** The code is any string here, so that a client outlives the server gaining new ones. */
export const errorSchema = z.object({ code: z.string(), message: z.string() });
export type ErrorBody = z.infer<typeof errorSchema>;

export const refusalSchema = z.object({ ok: z.literal(false), error: errorSchema });
export type Refusal = z.infer<typeof refusalSchema>;
export type Reply<Fields extends object = object> = ({ ok: true } & Fields) | Refusal;

/** The part of `ERRORS` that a client raises or recognises itself. It stands apart so that a browser need not load the rest. */
export const CLIENT_ERRORS = {
  room_moving: [503, 'The server that runs this game is not answering. Try again in a moment.'],
  login_required: [401, 'This arcade is for its members. Sign in with a login.'],
  rate_limited: [429, 'Too much, too fast. Wait a moment and try again.'],
  server_full: [503, 'The arcade is full just now. Wait a moment and try again.'],
  offline: [503, 'The server cannot be reached.'],
  client_too_old: [502, 'That game was made for a newer Fairground than this client. Get the client again.'],
  invalid_reply: [502, 'The server sent something that this client does not understand.'],
} as const;

export function refuseLocally(
  code: keyof typeof CLIENT_ERRORS,
  message: string = CLIENT_ERRORS[code][1],
): Refusal {
  return { ok: false, error: { code, message } };
}

/** A schema's message can quote the input, such as an unknown key. */
const MAX_MESSAGE_LENGTH = 300;

/** The first problem, as `field: what is wrong`. */
export function describeIssues(issues: readonly { path: PropertyKey[]; message: string }[]): string {
  const [issue] = issues;
  const text = [issue?.path.map(String).join('.'), issue?.message].filter(Boolean).join(': ');
  return text.slice(0, MAX_MESSAGE_LENGTH);
}

type ParseErrorCode = `invalid_${'request' | 'options' | 'action' | 'file' | 'reply'}`;

export function parseOrRefuse<T>(
  schema: z.ZodType<T>,
  input: unknown,
  code: ParseErrorCode,
): Reply<{ value: T }> {
  const parsed = schema.safeParse(input);
  return parsed.success
    ? { ok: true, value: parsed.data }
    : { ok: false, error: { code, message: describeIssues(parsed.error.issues) } };
}
