import {
  idSchema,
  LIMITS,
  newNightSchema,
  newRoundSchema,
  NIGHT_COMMANDS,
  nightSchema,
  nightTableSchema,
} from '@fairground/protocol';
import { z } from 'zod';
import { answers, creates, NEEDS_TOKEN, type App } from '../../common/http/route.ts';
import { addKindRoutes, createContest } from '../contests/routes.ts';
import { authenticate } from '../players/authenticate.ts';
import { requireOwnGroup } from '../players/group-access.ts';
import type { RouteServices } from '../route-services.ts';
import { command } from './commands.ts';
import { createNight } from './create.ts';
import { readNightTable } from './group-table.ts';
import type { Nights } from './kind.ts';

export function addNightRoutes(app: App, services: RouteServices & { nights: Nights }): void {
  const { catalog, arcade, players, database, nights } = services;
  const roundSchema = newRoundSchema.extend({ game: catalog.idSchema });

  app.post(
    '/nights',
    creates('Create a game night, and be its host', nightSchema, {
      ...NEEDS_TOKEN,
      body: newNightSchema.extend({
        rounds: z
          .array(roundSchema)
          .min(1, 'must have at least one round')
          .max(LIMITS.nightRounds)
          .optional(),
      }),
      perMinute: LIMITS.newTournamentsPerMinute,
    }),
    async (request, reply) => {
      const games = request.body.rounds?.map(({ game }) => game) ?? [];
      const night = await createContest(services, nights.store, request, games, (organiser, now) =>
        createNight(catalog, (game) => arcade.checkGame(game), request.body, organiser, now),
      );
      return reply.code(201).send(night);
    },
  );

  addKindRoutes(app, services, {
    service: nights,
    noun: 'a game night',
    schema: nightSchema,
    commands: NIGHT_COMMANDS,
    command,
  });

  app.get(
    '/groups/:id/night-table',
    answers("A group's points over all its game nights, for its members and organisers", nightTableSchema, {
      ...NEEDS_TOKEN,
      params: z.object({ id: idSchema }),
    }),
    async (request) => {
      const { player } = await authenticate(request, players);
      const group = await requireOwnGroup(database.reader, request.params.id, player.id);
      return readNightTable(database.reader, group.id);
    },
  );
}
