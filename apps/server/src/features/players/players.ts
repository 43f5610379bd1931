import {
  hashText,
  LIMITS,
  randomId,
  refuse,
  type Identity,
  type Player,
  type Reply,
  type Transfer,
} from '@fairground/protocol';
import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import type { Clock } from '../../common/clock.ts';
import { SignUpGroups } from './sign-up-groups.ts';
import { issueToken, type SessionOptions } from './tokens.ts';
import type { Database, Db, Tables } from '../../db/tables.ts';

const PLAYER_ID_LENGTH = 16;
/** 50 bits: short enough to type, and out of reach at the rate that tries are allowed. */
const TRANSFER_CODE_LENGTH = 10;
/** How far the clocks of a cluster's nodes may differ. */
const CLOCK_SKEW_MS = 300_000;

export function toPlayer({ id, name, bot }: Pick<Tables['players'], 'id' | 'name' | 'bot'>): Player {
  return { id, name, bot: bot === 1 };
}

export function notErased(eb: ExpressionBuilder<Tables, 'players'>): Expression<SqlBool> {
  return eb.or([eb('standing', 'is', null), eb('standing', '!=', 'erased')]);
}

export function readPlayer(db: Db, id: string): Promise<Tables['players'] | undefined> {
  return db.selectFrom('players').selectAll().where('id', '=', id).where(notErased).executeTakeFirst();
}

/** Call it in a transaction. A seat that was given a name of its own, as at the vending machine, keeps it. */
export async function writeName(db: Db, player: Player, name: string): Promise<void> {
  await db.updateTable('players').set({ name }).where('id', '=', player.id).where(notErased).execute();
  await db
    .updateTable('match_seats')
    .set({ name })
    .where('player_id', '=', player.id)
    .where('name', '=', player.name)
    .execute();
}

export function newPlayerRow(name: string, now: number): Tables['players'] {
  const id = randomId(PLAYER_ID_LENGTH);
  return { id, name, bot: 0, created_at: now, standing: null, signup_group: null, owner_id: null };
}

/** Whom a token stands for. */
export interface Authenticated {
  player: Player;
  /** The player has a login, or is a bot whose owner has one. */
  isMember: boolean;
  isOrganiser: boolean;
  isTemporary: boolean;
}

/** Players, and the ways to get a token that need no login. Only the hash of a transfer code is kept. */
export class Players {
  readonly signUpGroups: SignUpGroups;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {
    this.signUpGroups = new SignUpGroups(clock);
  }

  create(name: string, bot: boolean, address?: string, session?: SessionOptions): Promise<Identity> {
    const row = {
      ...newPlayerRow(name, this.clock.now()),
      bot: Number(bot),
      signup_group: address === undefined ? null : this.signUpGroups.of(address),
    };
    return this.database.writer.transaction().execute(async (db) => {
      await db.insertInto('players').values(row).execute();
      return { player: toPlayer(row), token: await issueToken(db, row.id, row.created_at, session) };
    });
  }

  async authenticate(token: string): Promise<Reply<Authenticated>> {
    const row = await this.database.reader
      .selectFrom('tokens')
      .innerJoin('players', 'players.id', 'tokens.player_id')
      .leftJoin('logins', (join) =>
        join.on((eb) => eb('logins.player_id', '=', eb.fn.coalesce('players.owner_id', 'players.id'))),
      )
      .selectAll('players')
      .select(['tokens.expires_at', 'logins.organiser'])
      .where('hash', '=', hashText(token))
      .executeTakeFirst();
    if (!row || (row.expires_at ?? Infinity) <= this.clock.now()) return refuse('invalid_token');
    if (row.standing !== null) return refuse(row.standing === 'banned' ? 'banned' : 'invalid_token');
    return {
      ok: true,
      player: toPlayer(row),
      isMember: row.organiser !== null,
      isOrganiser: row.organiser === 1 && row.bot === 0,
      isTemporary: row.expires_at !== null,
    };
  }

  async find(id: string): Promise<Player | undefined> {
    const row = await readPlayer(this.database.reader, id);
    return row && toPlayer(row);
  }

  async rename(player: Player, name: string): Promise<Player> {
    await this.database.writer.transaction().execute((db) => writeName(db, player, name));
    return { ...player, name };
  }

  /** Replaces any code that the player had. */
  async createTransfer(player: Player): Promise<Transfer> {
    const code = randomId(TRANSFER_CODE_LENGTH);
    const fields = { hash: hashText(code), expires_at: this.clock.now() + LIMITS.transferCodeMs };
    await this.database.writer
      .insertInto('transfers')
      .values({ player_id: player.id, ...fields })
      .onConflict((conflict) => conflict.column('player_id').doUpdateSet(fields))
      .execute();
    const half = TRANSFER_CODE_LENGTH / 2;
    return {
      code: `${code.slice(0, half)}-${code.slice(half)}`.toUpperCase(),
      expiresAt: new Date(fields.expires_at).toISOString(),
    };
  }

  /** Uses up a code, and gives its player a further token. */
  claimTransfer(code: string, session?: SessionOptions): Promise<Identity | undefined> {
    return this.database.writer.transaction().execute(async (db) => {
      const now = this.clock.now();
      const transfer = await db
        .deleteFrom('transfers')
        .where('hash', '=', hashText(code))
        .where('expires_at', '>=', now)
        // A code that was made while the clock was far ahead must not last until that date.
        .where('expires_at', '<=', now + LIMITS.transferCodeMs + CLOCK_SKEW_MS)
        .returningAll()
        .executeTakeFirst();
      const row = transfer && (await readPlayer(db, transfer.player_id));
      return row && { player: toPlayer(row), token: await issueToken(db, row.id, now, session) };
    });
  }
}
