import {
  idSchema,
  LIMITS,
  newTournamentSchema,
  refuse,
  TOURNAMENT_COMMANDS,
  TOURNAMENT_SHEETS,
  tournamentPageSchema,
  tournamentSchema,
  tournamentsQuerySchema,
  type Player,
  type Reply,
  type TournamentSheet,
} from '@fairground/protocol';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { RouteServices } from '../route-services.ts';
import { command, enter, takeOut } from './commands.ts';
import { describe } from './describe.ts';
import { createTournament } from './create.ts';
import type { TournamentState } from './state.ts';
import { CSV } from '../../common/csv.ts';
import { isInGroup, requireOwnGroup } from '../players/group-access.ts';
import { HttpRefusal, orRefuse } from '../../common/http-errors.ts';
import { answers, creates, NEEDS_TOKEN, sendJson, SHARES_READS, type App } from '../../common/route.ts';
import { authenticate } from '../players/authenticate.ts';
import type { Tournaments } from './store.ts';
import type { TournamentView, ViewTournament } from './views.ts';

const params = z.object({ id: idSchema });

interface Dependencies extends RouteServices {
  tournaments: Tournaments;
  viewTournament: ViewTournament;
}

export function addTournamentRoutes(
  app: App,
  { catalog, clock, database, players, moderation, arcade, tournaments, viewTournament }: Dependencies,
): void {
  async function find(id: string): Promise<TournamentView> {
    const view = await viewTournament(id);
    if (!view) throw new HttpRefusal('tournament_not_found');
    return view;
  }

  async function show(id: string, reply: FastifyReply): Promise<void> {
    return sendJson(reply, await (await find(id)).json());
  }

  async function download(id: string, sheet: TournamentSheet, reply: FastifyReply): Promise<void> {
    const view = await find(id);
    const { game, format } = view.tournament;
    await reply
      .type('text/csv; charset=utf-8')
      .header('content-disposition', `attachment; filename="${game}-${format}-${sheet}.csv"`)
      .send(await view.csv(sheet));
  }

  async function change(
    request: FastifyRequest<{ Params: { id: string } }>,
    reply: FastifyReply,
    apply: (state: TournamentState, caller: Player, now: number) => Reply,
  ): Promise<void> {
    const { id } = request.params;
    const { player } = await authenticate(request, players);
    orRefuse(await tournaments.change(id, (state, now) => apply(state, player, now)));
    return show(id, reply);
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
      orRefuse(arcade.checkGame(request.body.game));
      orRefuse(moderation.checkName(request.body.title, player.id));
      const { header } = orRefuse(createTournament(catalog, request.body, player, clock.now()));
      if (request.body.group)
        header.group = await requireOwnGroup(database.reader, request.body.group, player.id);
      return reply.code(201).send(describe(orRefuse(await tournaments.create(header)).state));
    },
  );

  app.get(
    '/tournaments',
    answers("Public tournaments, or one's own, the newest first", tournamentPageSchema, {
      querystring: tournamentsQuerySchema,
    }),
    async (request) => {
      const { whose, group } = request.query;
      const { player } = whose === 'mine' || group ? await authenticate(request, players) : {};
      if (player && group) await requireOwnGroup(database.reader, group, player.id);
      return orRefuse(await tournaments.list(request.query, player?.id)).page;
    },
  );

  app.get(
    '/tournaments/:id',
    answers('A tournament, with its standings and rounds', tournamentSchema, { ...SHARES_READS, params }),
    (request, reply) => show(request.params.id, reply),
  );

  app.post(
    '/tournaments/:id/entrants',
    answers('Enter, or say that one is back', tournamentSchema, { ...NEEDS_TOKEN, params }),
    async (request, reply) => {
      const { player } = await authenticate(request, players);
      const groupId = await tournaments.groupIdOf(request.params.id);
      const mayEnter = !groupId || (await isInGroup(database.reader, groupId, player.id));
      return change(request, reply, (state, caller) =>
        mayEnter || state.entries.some(({ playerId }) => playerId === caller.id)
          ? enter(state, caller)
          : refuse('not_in_group'),
      );
    },
  );

  app.delete(
    '/tournaments/:id/entrants/:playerId',
    answers('Withdraw (`me`), or as the organiser, remove an entrant', tournamentSchema, {
      ...NEEDS_TOKEN,
      params: params.extend({ playerId: idSchema }),
    }),
    (request, reply) => {
      const { playerId } = request.params;
      return change(request, reply, (state, caller) =>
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
    (request, reply) =>
      change(request, reply, (state, caller, now) => {
        const isOn = arcade.checkGame(state.game);
        const name = request.params.command;
        return name === 'start' && !isOn.ok ? isOn : command(state, caller, name, now);
      }),
  );

  for (const sheet of TOURNAMENT_SHEETS) {
    app.get(
      `/tournaments/:id/${sheet}.csv`,
      answers(`The ${sheet}, for a spreadsheet`, CSV, { ...SHARES_READS, params }),
      (request, reply) => download(request.params.id, sheet, reply),
    );
  }
}
