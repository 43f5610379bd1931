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
import type { Database, Db, Tables } from '../../db/tables.ts';

const PLAYER_ID_LENGTH = 16;
const TOKEN_LENGTH = 52;
/** 50 bits: short enough to type, and out of reach at the rate that tries are allowed. */
const TRANSFER_CODE_LENGTH = 10;
/** How far the clocks of a cluster's nodes may differ. */
const CLOCK_SKEW_MS = 300_000;

export function toPlayer({ id, name, bot }: Tables['players']): Player {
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

/** Guest players. Tokens and transfer codes are random, and only their hashes are kept. */
export class Players {
  private readonly signUpGroups: SignUpGroups;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {
    this.signUpGroups = new SignUpGroups(clock);
  }

  create(name: string, bot: boolean, address?: string): Promise<Identity> {
    const row = {
      id: randomId(PLAYER_ID_LENGTH),
      name,
      bot: Number(bot),
      created_at: this.clock.now(),
      standing: null,
      signup_group: address === undefined ? null : this.signUpGroups.of(address),
    };
    return this.database.writer.transaction().execute(async (db) => {
      await db.insertInto('players').values(row).execute();
      return this.issueToken(db, row);
    });
  }

  async authenticate(token: string): Promise<Reply<{ player: Player }>> {
    const row = await this.database.reader
      .selectFrom('tokens')
      .innerJoin('players', 'players.id', 'tokens.player_id')
      .selectAll('players')
      .where('hash', '=', hashText(token))
      .executeTakeFirst();
    if (row?.standing === 'banned') return refuse('banned');
    return row?.standing === null ? { ok: true, player: toPlayer(row) } : refuse('invalid_token');
  }

  async find(id: string): Promise<Player | undefined> {
    const row = await readPlayer(this.database.reader, id);
    return row && toPlayer(row);
  }

  async rename(player: Player, name: string): Promise<Player> {
    await this.database.writer.transaction().execute((db) => writeName(db, player, name));
    return { ...player, name };
  }

  async revoke(token: string): Promise<void> {
    await this.database.writer.deleteFrom('tokens').where('hash', '=', hashText(token)).execute();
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
  claimTransfer(code: string): Promise<Identity | undefined> {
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
      return row && this.issueToken(db, row);
    });
  }

  private async issueToken(db: Db, player: Tables['players']): Promise<Identity> {
    const token = randomId(TOKEN_LENGTH);
    // Old tokens are deleted first, so that the new one stays even if the others have later dates.
    const own = db.selectFrom('tokens').select('hash').where('player_id', '=', player.id);
    const newest = own.orderBy('created_at', 'desc').limit(LIMITS.tokensPerPlayer - 1);
    await db
      .deleteFrom('tokens')
      .where('player_id', '=', player.id)
      .where('hash', 'not in', newest)
      .execute();
    await db
      .insertInto('tokens')
      .values({ hash: hashText(token), player_id: player.id, created_at: this.clock.now() })
      .execute();
    return { player: toPlayer(player), token };
  }
}
