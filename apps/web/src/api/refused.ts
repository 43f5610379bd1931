import type { ErrorBody, Reply } from '@fairground/protocol';

/** A refusal as an exception, which is how TanStack Query keeps the last good value beside an error. */
export class Refused extends Error {
  constructor(readonly body: ErrorBody) {
    super(body.message);
  }
}

export function valueOf<Value>(reply: Reply<{ value: Value }>): Value {
  if (!reply.ok) throw new Refused(reply.error);
  return reply.value;
}
