import {
  botKeySchema,
  botSignInSchema,
  foldText,
  hashText,
  identitySchema,
  LIMITS,
  ownBotsSchema,
} from '@fairground/protocol';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, creates, NEEDS_TOKEN, NOTHING, SIGNS_IN, type App } from '../../common/http/route.ts';
import type { Db, Tables } from '../../db/tables.ts';
import { authenticatePerson, playerTokenOf } from '../players/authenticate.ts';
import { newPlayerRow, notErased, toPlayer } from '../players/players.ts';
import { announceSignOuts, issueToken } from '../players/tokens.ts';
import type { RouteServices } from '../route-services.ts';
import { createKey, findKeyOwner, revokeKey } from './bot-keys.ts';

type Row = Tables['players'];

function readBots(db: Db, ownerId: string): Promise<Row[]> {
  const bots = db.selectFrom('players').selectAll().where('owner_id', '=', ownerId).where(notErased);
  return bots.orderBy('created_at').execute();
}

/** Gives an owner to the bot of this token, if it has none. */
function adopt(db: Db, ownerId: string, token: string): Promise<Row | undefined> {
  return db
    .updateTable('players')
    .set({ owner_id: ownerId })
    .where('id', 'in', db.selectFrom('tokens').select('player_id').where('hash', '=', hashText(token)))
    .where('bot', '=', 1)
    .where('owner_id', 'is', null)
    .where(notErased)
    .returningAll()
    .executeTakeFirst();
}

export function addBotRoutes(app: App, services: RouteServices): void {
  const { players, database, clock, events, moderation, arcade } = services;
  const limited = { ...NEEDS_TOKEN, perMinute: LIMITS.signUpsPerMinute };

  app.get('/players/me/bots', answers("The player's bots", ownBotsSchema, NEEDS_TOKEN), async (request) => {
    const { id } = (await authenticatePerson(request, players)).player;
    const { reader } = database;
    const key = await reader
      .selectFrom('bot_keys')
      .select('created_at')
      .where('player_id', '=', id)
      .executeTakeFirst();
    return {
      keyCreatedAt: key ? new Date(key.created_at).toISOString() : null,
      bots: (await readBots(reader, id)).map(toPlayer),
    };
  });

  app.post(
    '/players/me/bot-key',
    creates('Make a bot key, which is shown only now. Any earlier one is revoked.', botKeySchema, limited),
    async (request, reply) => {
      const { id } = (await authenticatePerson(request, players)).player;
      const { key, ended } = await database.writer
        .transaction()
        .execute((db) => createKey(db, id, clock.now()));
      announceSignOuts(events, ended);
      return reply.code(201).send({ key });
    },
  );

  app.delete(
    '/players/me/bot-key',
    answers('Revoke the bot key, and sign its bots out', NOTHING, limited),
    async (request) => {
      const { id } = (await authenticatePerson(request, players)).player;
      announceSignOuts(events, await database.writer.transaction().execute((db) => revokeKey(db, id)));
      return {};
    },
  );

  app.post(
    '/bots',
    creates("Sign in as the key's owner's bot of this name, which is made if need be", identitySchema, {
      ...SIGNS_IN,
      security: [{ botKey: [] }],
      body: botSignInSchema,
      perMinute: LIMITS.signUpsPerMinute,
    }),
    async (request, reply) => {
      const { name, token } = request.body;
      const key = playerTokenOf(request);
      if (!key) throw new HttpRefusal('token_required', 'This needs a bot key, as a bearer token.');
      const identity = await database.writer.transaction().execute(async (db) => {
        // Locking the key makes two runners of one bot, and a revocation, take turns.
        await db
          .updateTable('bot_keys')
          .set({ hash: hashText(key) })
          .where('hash', '=', hashText(key))
          .execute();
        const { ownerId, isMember } = orRefuse(await findKeyOwner(db, key));
        if (arcade.current.membersOnly && !isMember) throw new HttpRefusal('login_required');
        const bots = await readBots(db, ownerId);
        let bot = bots.find((own) => foldText(own.name) === foldText(name));
        if (!bot && bots.length >= LIMITS.botsPerOwner) throw new HttpRefusal('too_many_bots');
        if (!bot && token) bot = await adopt(db, ownerId, token);
        if (!bot) {
          orRefuse(moderation.checkName(name));
          const signup_group = players.signUpGroups.of(request.ip);
          bot = { ...newPlayerRow(name, clock.now()), bot: 1, owner_id: ownerId, signup_group };
          await db.insertInto('players').values(bot).execute();
        }
        if (bot.standing === 'banned') throw new HttpRefusal('banned');
        return { player: toPlayer(bot), token: await issueToken(db, bot.id, clock.now()) };
      });
      return reply.code(201).send(identity);
    },
  );
}
