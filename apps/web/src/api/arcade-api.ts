import { Api, type Answer } from '@fairground/client';
import type { ErrorBody } from '@fairground/protocol';
import { createStore } from '@fairground/view';
import { ARCADE_URL } from './address.ts';
import { joinCode, refusedCode, wantsJoinCode } from './join-code.ts';

/** The latest refusal of a request or a connection, with the token that it had. */
export const lastRefusal = createStore<{ error: ErrorBody; token: string | undefined } | undefined>(
  undefined,
);

/** Any request can be the first to learn that the arcade has been closed to this tab, or that a session has ended. */
export function noteRefusal(error: ErrorBody, token: string | undefined, code: string): void {
  if (wantsJoinCode(error)) refusedCode.set(code);
  lastRefusal.set({ error, token });
}

class ArcadeApi extends Api {
  constructor(
    private readonly ownToken: string | undefined,
    private readonly code: string,
  ) {
    super(ARCADE_URL, ownToken, code);
  }

  protected override async send(...request: Parameters<Api['send']>): Answer<Response> {
    const reply = await super.send(...request);
    if (!reply.ok) noteRefusal(reply.error, this.ownToken, this.code);
    return reply;
  }
}

/** The HTTP routes of this arcade. A plain link or `<img>` to one would lack the token and the join code. */
export function arcadeApi(token?: string): Api {
  return new ArcadeApi(token, joinCode.get());
}
