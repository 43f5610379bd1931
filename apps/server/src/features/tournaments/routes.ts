import {
  LIMITS,
  newTournamentSchema,
  TOURNAMENT_COMMANDS,
  TOURNAMENT_FORMATS,
  tournamentPageSchema,
  tournamentSchema,
  tournamentsQuerySchema,
} from '@fairground/protocol';
import { answers, creates, NEEDS_TOKEN, type App } from '../../common/http/route.ts';
import { addKindRoutes, createContest, readPage } from '../contests/routes.ts';
import { headerOf, ownFieldsOf } from '../contests/rows.ts';
import type { RouteServices } from '../route-services.ts';
import { command } from './commands.ts';
import { createTournament } from './create.ts';
import { summarize } from './describe.ts';
import type { Tournaments } from './kind.ts';
import { tournamentFieldsSchema } from './state.ts';

export function addTournamentRoutes(app: App, services: RouteServices & { tournaments: Tournaments }): void {
  const { catalog, arcade, tournaments } = services;

  app.post(
    '/tournaments',
    creates('Create a tournament, and be its organiser', tournamentSchema, {
      ...NEEDS_TOKEN,
      body: newTournamentSchema.extend({ game: catalog.idSchema }),
      perMinute: LIMITS.newTournamentsPerMinute,
    }),
    async (request, reply) => {
      const tournament = await createContest(
        services,
        tournaments.store,
        request,
        [request.body.game],
        (organiser, now) => {
          const isOn = arcade.checkGame(request.body.game);
          return isOn.ok ? createTournament(catalog, request.body, organiser, now) : isOn;
        },
      );
      return reply.code(201).send(tournament);
    },
  );

  app.get(
    '/tournaments',
    answers("Public tournaments, or one's own, the newest first", tournamentPageSchema, {
      querystring: tournamentsQuerySchema,
    }),
    async (request) => {
      const { rows, nextCursor } = await readPage(services, request, TOURNAMENT_FORMATS);
      const summaries = rows.map((row) =>
        summarize(
          { ...headerOf(row), ...ownFieldsOf(row, tournamentFieldsSchema) },
          Number(row.entrant_count),
        ),
      );
      return { tournaments: summaries, nextCursor };
    },
  );

  addKindRoutes(app, services, {
    service: tournaments,
    noun: 'a tournament',
    schema: tournamentSchema,
    commands: TOURNAMENT_COMMANDS,
    command(state, name, now) {
      const isOn = arcade.checkGame(state.game);
      return name === 'start' && !isOn.ok ? isOn : command(state, name, now);
    },
  });
}
