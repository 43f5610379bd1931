import {
  contestPageSchema,
  contestSummarySchema,
  idSchema,
  refuse,
  tournamentsQuerySchema,
  type Player,
  type Reply,
  type TournamentsQuery,
} from '@fairground/protocol';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { CSV } from '../../common/csv.ts';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, NEEDS_TOKEN, sendJson, SHARES_READS, type App } from '../../common/http/route.ts';
import { authenticate } from '../players/authenticate.ts';
import { isInGroup, requireOwnGroup } from '../players/group-access.ts';
import type { RouteServices } from '../route-services.ts';
import type { Standings, StoredKind } from './kind.ts';
import type { Contests } from './store.ts';
import { findContest, listContests, summarizeContests, type ListedRow } from './lists.ts';
import type { ContestHeader, ContestState, OwnFields } from './state.ts';
import type { ContestService, ContestView } from './views.ts';

const params = z.object({ id: idSchema });

interface KindRoutes<Own extends OwnFields, View extends Standings, Command extends string> {
  service: ContestService<Own, View>;
  /** For the reference, such as `a tournament`. */
  noun: string;
  schema: z.ZodType;
  commands: readonly [Command, ...Command[]];
  /** Only ever called for the organiser. */
  command: (state: ContestState<Own>, name: Command, now: number) => Reply;
}

export async function sendCsv(reply: FastifyReply, name: string, csv: Buffer | string): Promise<void> {
  await reply
    .type('text/csv; charset=utf-8')
    .header('content-disposition', `attachment; filename="${name}.csv"`)
    .send(csv);
}

/** A page of contests, for whoever the request may ask about. */
export async function readPage(
  { database: { reader }, players }: RouteServices,
  request: FastifyRequest<{ Querystring: TournamentsQuery }>,
  formats?: readonly string[],
): Promise<{ rows: ListedRow[]; nextCursor: string | null }> {
  const { whose, group } = request.query;
  const { player } = whose === 'mine' || group ? await authenticate(request, players) : {};
  if (player && group) await requireOwnGroup(reader, group, player.id);
  return orRefuse(await listContests(reader, request.query, { playerId: player?.id, formats }));
}

/** Stores a new contest, with the caller as its organiser. It keeps the packages that its `games` have now. */
export async function createContest<Own extends OwnFields, View extends Standings>(
  { database, players, moderation, clock, catalog }: RouteServices,
  store: Contests<Own, View, StoredKind<Own, View>>,
  request: FastifyRequest<{ Body: { title: string; group?: string } }>,
  games: readonly string[],
  make: (organiser: Player, now: number) => Reply<{ header: ContestHeader & Own }>,
): Promise<View> {
  const { player } = await authenticate(request, players);
  const { title, group } = request.body;
  orRefuse(moderation.checkName(title, player.id));
  for (const game of games) await catalog.load({ game });
  const { header } = orRefuse(make(player, clock.now()));
  for (const game of games) {
    const hash = catalog.packageOf(game);
    if (hash) header.packages[game] = hash;
  }
  if (group) header.group = await requireOwnGroup(database.reader, group, player.id);
  return store.kind.describe(orRefuse(await store.create(header)).state);
}

/** The routes that every kind of contest has, under its own name. */
export function addKindRoutes<Own extends OwnFields, View extends Standings, Command extends string>(
  app: App,
  { database, players }: RouteServices,
  { service: { store, view }, noun, schema, commands, command }: KindRoutes<Own, View, Command>,
): void {
  const { kind } = store;
  const path = `/${kind.name}s/:id`;

  async function find(id: string): Promise<ContestView<View>> {
    const found = await view(id);
    if (!found) throw new HttpRefusal(kind.notFound);
    return found;
  }

  async function show(id: string, reply: FastifyReply): Promise<void> {
    return sendJson(reply, await (await find(id)).json());
  }

  async function change(
    request: FastifyRequest<{ Params: { id: string } }>,
    reply: FastifyReply,
    apply: (state: ContestState<Own>, caller: Player, now: number) => Reply,
  ): Promise<void> {
    const { id } = request.params;
    const { player } = await authenticate(request, players);
    orRefuse(await store.change(id, (state, now) => apply(state, player, now)));
    return show(id, reply);
  }

  app.get(
    path,
    answers(`All of ${noun}, with its standings`, schema, { ...SHARES_READS, params }),
    (request, reply) => show(request.params.id, reply),
  );

  app.post(
    `${path}/entrants`,
    answers('Enter, or say that one is back', schema, { ...NEEDS_TOKEN, params }),
    async (request, reply) => {
      const { player } = await authenticate(request, players);
      const groupId = await store.groupIdOf(request.params.id);
      const mayEnter = !groupId || (await isInGroup(database.reader, groupId, player.id));
      return change(request, reply, (state, caller) =>
        mayEnter || state.entries.some(({ playerId }) => playerId === caller.id)
          ? kind.enter(state, caller)
          : refuse('not_in_group'),
      );
    },
  );

  app.delete(
    `${path}/entrants/:playerId`,
    answers('Withdraw (`me`), or as the organiser, remove an entrant', schema, {
      ...NEEDS_TOKEN,
      params: params.extend({ playerId: idSchema }),
    }),
    (request, reply) =>
      change(request, reply, (state, caller) => {
        const playerId = request.params.playerId === 'me' ? caller.id : request.params.playerId;
        const isAllowed = playerId === caller.id || caller.id === state.organiser.id;
        return isAllowed ? kind.takeOut(state, caller, playerId) : refuse('not_organiser');
      }),
  );

  const commandSchema: z.ZodType<string, string> = z.enum(commands);
  app.post(
    `${path}/:command`,
    answers("An organiser's command", schema, {
      ...NEEDS_TOKEN,
      params: params.extend({ command: commandSchema }),
    }),
    (request, reply) =>
      change(request, reply, (state, caller, now) => {
        const name = commands.find((each) => each === request.params.command);
        return name && caller.id === state.organiser.id ? command(state, name, now) : refuse('not_organiser');
      }),
  );

  for (const [sheet, rowsOf] of Object.entries(kind.sheets)) {
    app.get(
      `${path}/${sheet}.csv`,
      answers(`The ${sheet}, for a spreadsheet`, CSV, { ...SHARES_READS, params }),
      async (request, reply) => {
        const found = await find(request.params.id);
        return sendCsv(reply, kind.fileName(found.contest, sheet), await found.csv(rowsOf));
      },
    );
  }
}

/** The routes that show contests of every kind together. */
export function addContestRoutes(app: App, services: RouteServices): void {
  const { reader } = services.database;

  app.get(
    '/contests',
    answers("Public contests of every kind, or one's own, the newest first", contestPageSchema, {
      querystring: tournamentsQuerySchema,
    }),
    async (request) => {
      const { rows, nextCursor } = await readPage(services, request);
      return { contests: await summarizeContests(reader, rows), nextCursor };
    },
  );

  app.get(
    '/contests/:id',
    answers('What kind of contest has this id', contestSummarySchema, { params }),
    async (request) => {
      const summary = await findContest(reader, request.params.id);
      if (!summary) throw new HttpRefusal('not_found');
      return summary;
    },
  );
}
