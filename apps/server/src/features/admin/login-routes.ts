import { cardSchema, idSchema, nameSchema, type AuditEntry, type Card } from '@fairground/protocol';
import { z } from 'zod';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, creates, FOR_ADMIN, NOTHING, type App, type Nothing } from '../../common/http/route.ts';
import type { Db } from '../../db/tables.ts';
import { generateNames, generatePasswords, replacePasswords } from '../logins/cards.ts';
import { readLogin, type Logins } from '../logins/logins.ts';
import { newPlayerRow } from '../players/players.ts';
import { announceSignOuts } from '../players/tokens.ts';
import type { RouteServices } from '../route-services.ts';
import { audited } from './audit.ts';
import { requirePlayer } from './players.ts';

const params = z.object({ id: idSchema });

export function addAdminLoginRoutes(app: App, services: RouteServices & { logins: Logins }): void {
  const { logins, events, clock, moderation } = services;

  async function makeCard(
    action: AuditEntry['action'],
    findPlayer: (db: Db) => Promise<{ id: string; name: string }>,
  ): Promise<Card> {
    const [secret] = await generatePasswords(logins.hasher, 1, 'admin');
    if (!secret) throw new HttpRefusal('internal_error');
    const { card, ended } = await audited(services, async (db) => {
      const player = await findPlayer(db);
      const [generated] = await generateNames(db, 1);
      const username = (await readLogin(db, player.id))?.username ?? generated?.username ?? '';
      const login = { playerId: player.id, username };
      const result = {
        card: { ...login, name: player.name, password: secret.password },
        ended: await replacePasswords(db, [{ ...login, hash: secret.hash }]),
      };
      return { action, subject: player.name, playerIds: [player.id], result };
    });
    announceSignOuts(events, ended);
    return card;
  }

  async function setOrganiser(id: string, isOrganiser: boolean): Promise<Nothing> {
    await audited(services, async (db) => {
      const { name } = await requirePlayer(db, id);
      const login = await db
        .updateTable('logins')
        .set({ organiser: Number(isOrganiser) })
        .where('player_id', '=', id)
        .returning('player_id')
        .executeTakeFirst();
      if (!login) throw new HttpRefusal('no_login', 'An organiser needs a login. Give the player one first.');
      return { action: isOrganiser ? 'addOrganiser' : 'removeOrganiser', subject: name, playerIds: [id] };
    });
    return {};
  }

  app.post(
    '/admin/players',
    creates('Make a player with a generated login', cardSchema, {
      ...FOR_ADMIN,
      body: z.object({ name: nameSchema }),
    }),
    async ({ body: { name } }, reply) => {
      orRefuse(moderation.checkName(name));
      const card = await makeCard('createLogin', async (db) => {
        const player = newPlayerRow(name, clock.now());
        await db.insertInto('players').values(player).execute();
        return player;
      });
      return reply.code(201).send(card);
    },
  );

  app.post(
    '/admin/players/:id/password',
    answers("Generate a new password, or a guest's first login. The player's sessions end.", cardSchema, {
      ...FOR_ADMIN,
      params,
    }),
    ({ params: { id } }) =>
      makeCard('resetPassword', async (db) => {
        const player = await requirePlayer(db, id);
        if (player.bot) throw new HttpRefusal('people_only', 'A bot cannot have a login.');
        return player;
      }),
  );

  app.put(
    '/admin/players/:id/organiser',
    answers('Let a player run groups', NOTHING, { ...FOR_ADMIN, params }),
    (request) => setOrganiser(request.params.id, true),
  );
  app.delete(
    '/admin/players/:id/organiser',
    answers('Stop a player running groups', NOTHING, { ...FOR_ADMIN, params }),
    (request) => setOrganiser(request.params.id, false),
  );
}
