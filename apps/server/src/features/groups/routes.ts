import {
  groupListSchema,
  groupNameSchema,
  groupRefSchema,
  groupSchema,
  idSchema,
  ownGroupsSchema,
} from '@fairground/protocol';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { CSV, rowsOf, writeCsv } from '../../common/csv.ts';
import {
  answers,
  creates,
  FOR_ADMIN,
  FOR_ORGANISERS,
  NEEDS_TOKEN,
  NOTHING,
  type App,
} from '../../common/http/route.ts';
import { authenticate, organiserOf } from '../players/authenticate.ts';
import type { RouteServices } from '../route-services.ts';
import { readOwnGroups } from '../players/group-access.ts';
import {
  createGroup,
  deleteGroup,
  listGroups,
  readGroup,
  renameGroup,
  setGroupOrganiser,
  type GroupAction,
} from './groups.ts';
import { resultColumns } from './results.ts';

export const ONE_GROUP = { ...FOR_ORGANISERS, params: z.object({ id: idSchema }) };

export function actionOf(
  request: FastifyRequest<{ Params: { id: string } }>,
  services: RouteServices,
): GroupAction {
  return { ...services, groupId: request.params.id, actor: organiserOf(request) };
}

export function addGroupRoutes(app: App, services: RouteServices): void {
  const { reader } = services.database;
  const lane = services.work.lane();

  app.get(
    '/players/me/groups',
    answers('The groups that the player is in or runs', ownGroupsSchema, NEEDS_TOKEN),
    async (request) => {
      const { player } = await authenticate(request, services.players);
      return { groups: await readOwnGroups(reader, player.id) };
    },
  );

  app.get(
    '/groups',
    answers("The organiser's groups, or for the admin, all", groupListSchema, FOR_ORGANISERS),
    (request) => listGroups(reader, organiserOf(request)),
  );

  app.post(
    '/groups',
    creates('Make a group', groupRefSchema, { ...FOR_ORGANISERS, body: groupNameSchema }),
    async (request, reply) =>
      reply.code(201).send(await createGroup(services, request.body.name, organiserOf(request))),
  );

  app.get(
    '/groups/:id',
    answers('A group, with its members and what they have played', groupSchema, ONE_GROUP),
    (request) => readGroup(reader, request.params.id, organiserOf(request)),
  );

  app.get(
    '/groups/:id/results.csv',
    answers('The results under real names, for a spreadsheet', CSV, ONE_GROUP),
    async (request, reply) => {
      const group = await readGroup(reader, request.params.id, organiserOf(request));
      const rows = rowsOf(group.members, await resultColumns(reader, services.catalog, group));
      await reply
        .type('text/csv; charset=utf-8')
        .header('content-disposition', 'attachment; filename="results.csv"')
        .send(await lane.runSteps(writeCsv(rows)));
    },
  );

  app.patch(
    '/groups/:id',
    answers('Rename a group', NOTHING, { ...ONE_GROUP, body: groupNameSchema }),
    async (request) => {
      await renameGroup(actionOf(request, services), request.body.name);
      return {};
    },
  );

  app.delete(
    '/groups/:id',
    answers('Delete a group and its real names. Its members keep their logins.', NOTHING, ONE_GROUP),
    async (request) => {
      await deleteGroup(actionOf(request, services));
      return {};
    },
  );

  const oneOrganiser = { ...FOR_ADMIN, params: z.object({ id: idSchema, playerId: idSchema }) };
  for (const [method, summary] of [
    ['put', 'Let an organiser run a group'],
    ['delete', 'Take a group from an organiser'],
  ] as const)
    app[method](
      '/admin/groups/:id/organisers/:playerId',
      answers(summary, NOTHING, oneOrganiser),
      async ({ params }) => {
        await setGroupOrganiser(services, params.id, params.playerId, method === 'put');
        return {};
      },
    );
}
