import { LIMITS, randomId, refuse, type Reply } from '@fairground/protocol';
import type { Clock } from '../clock.ts';
import { isSameSecret, WrongGuesses } from '../guesses.ts';
import type { Settings } from '../settings.ts';
import type { Db } from '../storage/tables.ts';

/** 160 bits. */
const GENERATED_LENGTH = 32;
/** A token this long is out of a guesser's reach, so nobody's wrong tries need keep its holder out. */
const UNGUESSABLE_LENGTH = 20;

export class AdminToken {
  /** The token, if this very start made it up. */
  generated: string | undefined;
  private token: string | undefined;
  private readonly wrongGuesses: WrongGuesses;

  constructor(
    private readonly settings: Pick<Settings, 'adminToken' | 'rateLimit'>,
    clock: Clock,
  ) {
    this.wrongGuesses = new WrongGuesses(
      clock,
      settings.rateLimit ? LIMITS.wrongAdminTokensPerMinute : Infinity,
    );
  }

  /** Takes the given token, which ends any stored one, or else the stored one. Of nodes that start together, the first stores its own. */
  async settle(writer: Db): Promise<void> {
    const given = this.settings.adminToken;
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
    this.token = given ?? token ?? undefined;
    if (token !== null && token === fresh) this.generated = token;
  }

  check(address: string, authorization: string | undefined): Reply {
    const guess = /^bearer\s+(.+)$/i.exec(authorization ?? '')?.[1];
    if (guess === undefined || this.token === undefined)
      return refuse('token_required', 'This needs the admin token, as a bearer token.');
    const spent = this.wrongGuesses.areSpent(address);
    if (isSameSecret(guess, this.token) && (!spent || guess.length >= UNGUESSABLE_LENGTH))
      return { ok: true };
    if (spent) return refuse('rate_limited', 'Too many wrong tokens. Wait a minute and try again.');
    this.wrongGuesses.count(address, guess);
    return refuse('invalid_admin_token');
  }
}
