import { eraseSchema, idSchema, LIMITS } from '@fairground/protocol';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, NEEDS_TOKEN, NOTHING, sendJson, WAITS_ITSELF, type App } from '../../common/http/route.ts';
import { applyChange, type ChangeServices } from '../admin/apply-change.ts';
import { eraseOwnPlayer } from '../admin/erase.ts';
import type { Logins } from '../logins/logins.ts';
import { authenticate, authenticatePerson } from '../players/authenticate.ts';
import { readPlayer } from '../players/players.ts';
import { exportPlayer } from './export.ts';

export function addOwnDataRoutes(app: App, services: ChangeServices & { logins: Logins }): void {
  const { players, logins, database } = services;
  const limited = { ...NEEDS_TOKEN, perMinute: LIMITS.ownDataRequestsPerMinute };

  app.get(
    '/players/me/data',
    answers('All that the arcade stores about the player', z.looseObject({}), limited),
    async (request, reply) => {
      const { player } = await authenticate(request, players);
      reply.header('content-disposition', 'attachment; filename="my-data.json"');
      return sendJson(reply, Readable.from(exportPlayer(database.reader, player), { objectMode: false }));
    },
  );

  app.delete(
    '/players/me',
    answers('Erase the player and their bots, for good', NOTHING, {
      ...limited,
      ...WAITS_ITSELF,
      body: eraseSchema,
    }),
    async (request) => {
      const { id } = (await authenticate(request, players)).player;
      // Or a leaked bot key could destroy its owner's bots.
      if ((await readPlayer(database.reader, id))?.owner_id)
        throw new HttpRefusal('people_only', 'Only its owner can erase this bot.');
      orRefuse(await logins.confirm(id, request.body?.password, request));
      return applyChange(services, eraseOwnPlayer(services, id));
    },
  );

  app.delete(
    '/players/me/bots/:id',
    answers("Erase one of the player's bots, for good", NOTHING, {
      ...limited,
      params: z.object({ id: idSchema }),
    }),
    async (request) => {
      const { player } = await authenticatePerson(request, players);
      const bot = await readPlayer(database.reader, request.params.id);
      if (bot?.owner_id !== player.id) throw new HttpRefusal('player_not_found', 'You have no such bot.');
      // Erasing it would free its name to be run again.
      if (bot.standing === 'banned') throw new HttpRefusal('banned', 'The admin has banned that bot.');
      return applyChange(services, eraseOwnPlayer(services, bot.id));
    },
  );
}
