import { LIMITS, randomId, refuse, type Reply } from '@fairground/protocol';
import { Secret, type Guesser, type SecretServices } from './secret.ts';
import type { Db } from '../../db/tables.ts';

/** 160 bits. */
const GENERATED_LENGTH = 32;

function tokenIn(authorization: string | undefined): string | undefined {
  return /^bearer\s+(.+)$/i.exec(authorization ?? '')?.[1];
}

export class AdminToken {
  /** The token, if this very start made it up. */
  generated: string | undefined;
  secret: Secret | undefined;

  constructor(
    private readonly given: string | undefined,
    private readonly services: SecretServices,
  ) {}

  /** A given token deletes any stored one. Otherwise the stored one is used, which the first node to start generates. */
  async settle(writer: Db): Promise<void> {
    const { given } = this;
    const fresh = given === undefined ? randomId(GENERATED_LENGTH) : null;
    const { token } = await writer
      .insertInto('admin_state')
      .values({ id: 1, token: fresh, revision: 0 })
      .onConflict((conflict) =>
        conflict
          .column('id')
          .doUpdateSet((eb) => ({ token: fresh && eb.fn.coalesce('admin_state.token', 'excluded.token') })),
      )
      .returning('token')
      .executeTakeFirstOrThrow();
    const text = given ?? token;
    if (text !== null)
      this.secret = new Secret('admin', text, LIMITS.wrongAdminTokensPerMinute, this.services);
    if (token !== null && token === fresh) this.generated = token;
  }

  check(guesser: Guesser, authorization: string | undefined): Reply {
    const guess = tokenIn(authorization);
    if (guess === undefined || this.secret === undefined)
      return refuse('token_required', 'This needs the admin token, as a bearer token.');
    const verdict = this.secret.check(guesser, [guess]);
    if (verdict === 'right') return { ok: true };
    return verdict === 'wrong'
      ? refuse('invalid_admin_token')
      : refuse('rate_limited', 'Too many wrong tokens. Wait a minute and try again.');
  }
}
