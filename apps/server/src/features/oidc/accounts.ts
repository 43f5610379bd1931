// Which player an account at the identity provider is. Call these in a transaction.
import { refuse, type Reply } from '@fairground/protocol';
import type { Db, Tables } from '../../db/tables.ts';
import { generateNames } from '../logins/cards.ts';
import { newPlayerRow, readPlayer } from '../players/players.ts';

export type Account = Reply<{ player: Tables['players']; isNew: boolean }>;

async function playerOf(db: Db, subject: string, now: number): Promise<Tables['players'] | undefined> {
  const login = await db
    .updateTable('logins')
    .set({ signed_in_at: now })
    .where('oidc_subject', '=', subject)
    .returning('player_id')
    .executeTakeFirst();
  return login && readPlayer(db, login.player_id);
}

export async function findOrCreatePlayer(db: Db, subject: string, now: number): Promise<Account> {
  const known = await playerOf(db, subject, now);
  if (known)
    return known.standing === 'banned' ? refuse('banned') : { ok: true, player: known, isNew: false };
  const [generated] = await generateNames(db, 1);
  if (!generated) return refuse('internal_error');
  const player = newPlayerRow(generated.name, now);
  await db.insertInto('players').values(player).execute();
  await db
    .insertInto('logins')
    .values({ player_id: player.id, oidc_subject: subject, organiser: 0, signed_in_at: now })
    .execute();
  return { ok: true, player, isNew: true };
}

export async function linkPlayer(db: Db, subject: string, playerId: string, now: number): Promise<Account> {
  const known = await playerOf(db, subject, now);
  if (known) return known.id === playerId ? { ok: true, player: known, isNew: false } : refuse('oidc_taken');
  const player = await readPlayer(db, playerId);
  if (!player) return refuse('invalid_token');
  const linked = await db
    .insertInto('logins')
    .values({ player_id: playerId, oidc_subject: subject, organiser: 0, signed_in_at: now })
    .onConflict((conflict) =>
      conflict
        .column('player_id')
        .doUpdateSet({ oidc_subject: subject })
        .where('logins.oidc_subject', 'is', null),
    )
    .returning('player_id')
    .executeTakeFirst();
  return linked
    ? { ok: true, player, isNew: false }
    : refuse('oidc_taken', 'This player has another single sign-on account already.');
}
