import { LIMITS, refuse, type Identity, type Login, type NewLogin, type Reply } from '@fairground/protocol';
import { normalizeIP } from '@fastify/rate-limit';
import type { Clock } from '../../common/clock.ts';
import type { EventBus } from '../../common/event-bus.ts';
import type { Passes } from '../../common/http/passes.ts';
import { errorCode } from '../../common/startup-error.ts';
import type { Database, Db, Tables } from '../../db/tables.ts';
import { readPlayer, toPlayer } from '../players/players.ts';
import { announceSignOuts, endSessions, issueToken, type SessionOptions } from '../players/tokens.ts';
import { GuessThrottle, type GuessLimit } from './guess-throttle.ts';
import { asGenerated, PasswordHasher } from './passwords.ts';

type Row = Tables['logins'];

const SHORT_PAUSE_MS = 250;
const UNIQUE_VIOLATIONS = ['23505', 'SQLITE_CONSTRAINT_UNIQUE'];

/** Where a password comes from. A Fastify request is one. */
interface Guesser {
  ip: string;
  headers: { cookie?: string };
}

export function toLogin({
  username,
  oidc_subject,
  organiser,
}: Pick<Row, 'username' | 'oidc_subject' | 'organiser'>): Login {
  return { username, singleSignOn: oidc_subject !== null, organiser: organiser === 1 };
}

export function readLogin(db: Db, playerId: string): Promise<Row | undefined> {
  return db.selectFrom('logins').selectAll().where('player_id', '=', playerId).executeTakeFirst();
}

export function isUniqueViolation(error: unknown): boolean {
  return UNIQUE_VIOLATIONS.includes(errorCode(error));
}

async function isAtLimit(db: Db): Promise<boolean> {
  const last = db
    .selectFrom('logins')
    .select('player_id')
    .limit(1)
    .offset(LIMITS.logins - 1);
  return (await last.executeTakeFirst()) !== undefined;
}

/** Usernames and passwords. */
export class Logins {
  readonly hasher = new PasswordHasher();
  private readonly throttle: GuessThrottle;

  constructor(
    private readonly services: { database: Database; clock: Clock; events: EventBus; passes: Passes },
    private readonly slowsGuesses: boolean,
  ) {
    this.throttle = new GuessThrottle(services.clock);
  }

  /** An unknown username gets the same answer as a wrong password, after the same time. */
  async signIn(
    { username, password }: { username: string; password: string },
    guesser: Guesser,
    session: SessionOptions,
  ): Promise<Reply<{ identity: Identity }>> {
    const { database, clock } = this.services;
    const login = await database.reader
      .selectFrom('logins')
      .selectAll()
      .where('username', '=', username)
      .executeTakeFirst();
    const checked = await this.check(username, password, login?.password_hash, guesser, 'invalid_login');
    if (!checked.ok) return checked;
    return database.writer.transaction().execute(async (db) => {
      // The password may have been changed while it was being checked.
      const current = await db
        .updateTable('logins')
        .set({ signed_in_at: clock.now() })
        .where('username', '=', username)
        .where('password_hash', '=', login?.password_hash ?? '')
        .returning('player_id')
        .executeTakeFirst();
      const player = current && (await readPlayer(db, current.player_id));
      if (!player) return refuse('invalid_login');
      if (player.standing === 'banned') return refuse('banned');
      const token = await issueToken(db, player.id, clock.now(), session);
      return { ok: true, identity: { player: toPlayer(player), token } };
    });
  }

  /** The Set-Cookie header that gives this browser tries of its own for a username. It does not hold the username. */
  passFor(username: string): string {
    return this.services.passes.issue({ name: 'login', text: username });
  }

  /** For what somebody who finds a computer signed in must not be able to do. A player with no password needs none. */
  async confirm(
    playerId: string,
    password: string | undefined,
    guesser: Guesser,
  ): Promise<Reply<{ login: Row | undefined }>> {
    const login = await readLogin(this.services.database.reader, playerId);
    if (!login?.username) return { ok: true, login };
    if (!password) return refuse('wrong_password', 'Give your current password too.');
    const checked = await this.check(
      login.username,
      password,
      login.password_hash,
      guesser,
      'wrong_password',
    );
    return checked.ok ? { ok: true, login } : checked;
  }

  /** Adds or changes a player's login. A change ends every session but that of `token`. */
  async set(
    { playerId, token }: { playerId: string; token: string },
    { username, password, currentPassword }: NewLogin,
    guesser: Guesser,
  ): Promise<Reply<{ login: Login }>> {
    const { database, clock, events } = this.services;
    // A request that is sent again, because its answer was lost, confirms itself.
    const confirmed = await this.confirm(playerId, currentPassword ?? password, guesser);
    if (!confirmed.ok)
      return currentPassword === undefined && confirmed.error.code === 'wrong_password'
        ? refuse('wrong_password', 'You have a login already. To change it, give currentPassword too.')
        : confirmed;
    if (!confirmed.login && (await isAtLimit(database.reader)))
      return refuse('server_full', 'This arcade has no room for more logins. Tell its host.');
    const before = confirmed.login?.password_hash ?? '';
    const fields = {
      username,
      password_hash: await this.hasher.hash(password, [normalizeIP(guesser.ip), playerId]),
    };
    try {
      const { row, ended } = await database.writer.transaction().execute(async (db) => {
        const written = await db
          .insertInto('logins')
          .values({ player_id: playerId, ...fields, organiser: 0, signed_in_at: clock.now() })
          .onConflict((conflict) =>
            conflict
              .column('player_id')
              .doUpdateSet(fields)
              .where((eb) => eb(eb.fn.coalesce('logins.password_hash', eb.val('')), '=', before)),
          )
          .returningAll()
          .executeTakeFirst();
        return { row: written, ended: written && before ? await endSessions(db, [playerId], token) : [] };
      });
      announceSignOuts(events, ended);
      return row
        ? { ok: true, login: toLogin(row) }
        : refuse('wrong_password', 'The password has just been changed.');
    } catch (error) {
      if (isUniqueViolation(error)) return refuse('username_taken');
      throw error;
    }
  }

  private async check(
    username: string,
    password: string,
    hash: string | null | undefined,
    guesser: Guesser,
    wrong: 'invalid_login' | 'wrong_password',
  ): Promise<Reply> {
    const limits = this.slowsGuesses ? this.limitsOf(username, password, guesser) : [];
    const whose = [normalizeIP(guesser.ip), username];
    const verdict = await this.throttle.run(limits, () => this.hasher.matches(password, hash, whose));
    if (verdict === 'busy')
      return refuse('rate_limited', 'Too many tries at once. Wait a moment and try again.');
    return verdict === 'right' ? { ok: true } : refuse(wrong);
  }

  private limitsOf(username: string, password: string, { ip, headers }: Guesser): GuessLimit[] {
    // A generated password is out of a guesser's reach, so tries in its form count apart, with short pauses.
    const isGenerated = asGenerated(password) !== undefined;
    const own = {
      free: LIMITS.wrongPasswords,
      maxPauseMs: isGenerated ? SHORT_PAUSE_MS : LIMITS.passwordPauseMs,
    };
    const pass = this.services.passes.find({ name: 'login', text: username }, headers.cookie);
    if (pass) return [{ ...own, key: `pass ${pass}` }];
    const address = normalizeIP(ip);
    return [
      { ...own, key: `both ${username} ${address} ${isGenerated}` },
      { key: `username ${username}`, free: LIMITS.wrongPasswordsPerUsername, maxPauseMs: SHORT_PAUSE_MS },
      { key: `address ${address}`, free: LIMITS.wrongPasswordsPerAddress, maxPauseMs: SHORT_PAUSE_MS },
    ];
  }
}
