import {
  idSchema,
  LIMITS,
  newTournamentSchema,
  TOURNAMENT_COMMANDS,
  TOURNAMENT_SHEETS,
  tournamentPageSchema,
  tournamentSchema,
  tournamentsQuerySchema,
  type Player,
  type Reply,
  type Tournament,
} from '@fairground/protocol';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { RouteServices } from '../route-services.ts';
import { command, enter, takeOut } from './commands.ts';
import { describe } from './describe.ts';
import { createTournament } from './create.ts';
import { csvOf } from './csv.ts';
import type { TournamentState } from './state.ts';
import { HttpRefusal, orRefuse } from '../../common/http-errors.ts';
import { answers, creates, NEEDS_TOKEN, type App } from '../../common/route.ts';
import { authenticate } from '../players/authenticate.ts';
import type { Tournaments } from './store.ts';

const params = z.object({ id: idSchema });
const CSV = { description: 'The sheet', content: { 'text/csv': { schema: z.string() } } };

export function addTournamentRoutes(
  app: App,
  { catalog, clock, players, moderation, tournaments }: RouteServices & { tournaments: Tournaments },
): void {
  async function find(id: string): Promise<Tournament> {
    const state = await tournaments.find(id);
    if (!state) throw new HttpRefusal('tournament_not_found');
    return describe(state);
  }

  async function change(
    request: FastifyRequest,
    id: string,
    apply: (state: TournamentState, caller: Player, now: number) => Reply,
  ): Promise<Tournament> {
    const { player } = await authenticate(request, players);
    return describe(orRefuse(await tournaments.change(id, (state, now) => apply(state, player, now))).state);
  }

  app.post(
    '/tournaments',
    creates('Create a tournament, and be its organiser', tournamentSchema, {
      ...NEEDS_TOKEN,
      body: newTournamentSchema.extend({ game: catalog.idSchema }),
      perMinute: LIMITS.newTournamentsPerMinute,
    }),
    async (request, reply) => {
      const { player } = await authenticate(request, players);
      orRefuse(moderation.checkName(request.body.title, player.id));
      const { header } = orRefuse(createTournament(catalog, request.body, player, clock.now()));
      return reply.code(201).send(describe(orRefuse(await tournaments.create(header)).state));
    },
  );

  app.get(
    '/tournaments',
    answers("Public tournaments, or one's own, the newest first", tournamentPageSchema, {
      querystring: tournamentsQuerySchema,
    }),
    async (request) => {
      const { player } = request.query.whose === 'mine' ? await authenticate(request, players) : {};
      return orRefuse(await tournaments.list(request.query, player?.id)).page;
    },
  );

  app.get(
    '/tournaments/:id',
    answers('A tournament, with its standings and rounds', tournamentSchema, { params }),
    (request) => find(request.params.id),
  );

  app.post(
    '/tournaments/:id/entrants',
    answers('Enter, or say that one is back', tournamentSchema, { ...NEEDS_TOKEN, params }),
    (request) => change(request, request.params.id, enter),
  );

  app.delete(
    '/tournaments/:id/entrants/:playerId',
    answers('Withdraw (`me`), or as the organiser, remove an entrant', tournamentSchema, {
      ...NEEDS_TOKEN,
      params: params.extend({ playerId: idSchema }),
    }),
    (request) => {
      const { id, playerId } = request.params;
      return change(request, id, (state, caller) =>
        takeOut(state, caller, playerId === 'me' ? caller.id : playerId),
      );
    },
  );

  app.post(
    '/tournaments/:id/:command',
    answers("An organiser's command", tournamentSchema, {
      ...NEEDS_TOKEN,
      params: params.extend({ command: z.enum(TOURNAMENT_COMMANDS) }),
    }),
    (request) =>
      change(request, request.params.id, (state, caller, now) =>
        command(state, caller, request.params.command, now),
      ),
  );

  for (const sheet of TOURNAMENT_SHEETS) {
    app.get(
      `/tournaments/:id/${sheet}.csv`,
      answers(`The ${sheet}, for a spreadsheet`, CSV, { params }),
      async (request, reply) => {
        const tournament = await find(request.params.id);
        return reply
          .type('text/csv; charset=utf-8')
          .header(
            'content-disposition',
            `attachment; filename="${tournament.game}-${tournament.format}-${sheet}.csv"`,
          )
          .send(csvOf(tournament, sheet));
      },
    );
  }
}
