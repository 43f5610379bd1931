import {
  adminHealthSchema,
  adminNameSchema,
  adminPageSchema,
  adminPlayerSchema,
  adminRoomSchema,
  adminSceneSchema,
  adminTournamentSchema,
  auditEntrySchema,
  cleanText,
  foldText,
  idSchema,
  LIMITS,
  renameSchema,
  searchQuerySchema,
} from '@fairground/protocol';
import { z } from 'zod';
import { readAudit } from './audit.ts';
import { erasePlayer } from './erase.ts';
import { readHealth, type HealthSources } from './health.ts';
import { allowName, hideName, readNames } from './names.ts';
import { listPlayers, renamePlayer, setBanned } from './players.ts';
import { awaitClosed, closeRoom, readRooms } from './rooms.ts';
import { hideScene, listScenes, showScene } from './scenes.ts';
import { removeScore, resetBoards } from './scores.ts';
import { searchIn } from './search.ts';
import { cancelTournament, readLiveTournaments } from './tournaments.ts';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import {
  answers,
  FOR_ADMIN,
  NOTHING,
  type App,
  type Nothing,
  type RouteOptions,
} from '../../common/http/route.ts';
import type { Logins } from '../logins/logins.ts';
import { applyChange, type ChangeServices } from './apply-change.ts';
import { addAdminLoginRoutes } from './login-routes.ts';
import { addSettingsRoutes } from './settings-routes.ts';

type Dependencies = HealthSources & ChangeServices & { logins: Logins };

const params = z.object({ id: idSchema });
/** A name or a title. It goes in the body, which no proxy logs. */
const textBody = z.object({
  name: z.string().max(LIMITS.lineBytes).overwrite(cleanText).refine(foldText, 'must not be blank'),
});

function change<Input>(summary: string, input: Input): RouteOptions<Input, { 200: typeof NOTHING }> {
  return answers(summary, NOTHING, { ...FOR_ADMIN, ...input });
}

function addLists(app: App, services: Dependencies, version: string): void {
  const { reader } = services.database;
  const list = { ...FOR_ADMIN, querystring: searchQuerySchema };

  app.get('/admin/health', answers('The state of the arcade', adminHealthSchema, FOR_ADMIN), () =>
    readHealth(services, version),
  );
  app.get(
    '/admin/rooms',
    answers('Every open room', adminPageSchema(adminRoomSchema), list),
    async ({ query }) =>
      searchIn(await readRooms(reader), query, ({ id, members }) => [id, ...members.map(({ name }) => name)]),
  );
  app.get(
    '/admin/players',
    answers('Players', adminPageSchema(adminPlayerSchema), {
      ...FOR_ADMIN,
      querystring: searchQuerySchema.extend({
        banned: z.stringbool().default(false),
        organisers: z.stringbool().default(false),
      }),
    }),
    ({ query }) => listPlayers(reader, query),
  );
  app.get(
    '/admin/names',
    answers('Recent names of every kind', adminPageSchema(adminNameSchema), list),
    async ({ query }) => searchIn(await readNames(reader), query, ({ name }) => [name]),
  );
  const { scenes } = services.catalog;
  if (scenes)
    app.get(
      '/admin/scenes',
      answers('Stored scenes', adminPageSchema(adminSceneSchema(scenes.schema)), list),
      ({ query }) => listScenes(reader, query),
    );
  app.get(
    '/admin/tournaments',
    answers('Tournaments that have not ended', adminPageSchema(adminTournamentSchema), list),
    async ({ query }) =>
      searchIn(await readLiveTournaments(reader), query, ({ id, title, organiser }) => [
        id,
        title,
        organiser.name,
      ]),
  );
  app.get(
    '/admin/audit',
    answers('What admins have done', adminPageSchema(auditEntrySchema), list),
    async ({ query }) =>
      searchIn(await readAudit(reader), query, ({ subject, detail, actor }) => [
        subject,
        detail,
        actor?.name ?? null,
        actor?.username ?? null,
      ]),
  );
}

function addChanges(app: App, services: Dependencies): void {
  const { events, moderation } = services;
  const apply = (changing: Promise<void>): Promise<Nothing> => applyChange(services, changing);

  app.delete('/admin/rooms/:id', change('Close a room', { params }), async ({ params: { id } }) => {
    const done = await apply(closeRoom(services, id));
    await awaitClosed(services, id);
    return done;
  });

  app.patch(
    '/admin/players/:id',
    change('Rename a player', { params, body: renameSchema }),
    ({ params: { id }, body: { name } }) => {
      if (moderation.isHidden(name))
        throw new HttpRefusal('name_not_allowed', 'That name is hidden. Allow it again first.');
      return apply(renamePlayer(services, id, name).then((player) => events.publish('renamed', player)));
    },
  );
  app.put('/admin/players/:id/ban', change('Ban a player', { params }), (request) =>
    apply(setBanned(services, request.params.id, true)),
  );
  app.delete('/admin/players/:id/ban', change('Lift a ban', { params }), (request) =>
    apply(setBanned(services, request.params.id, false)),
  );
  app.delete('/admin/players/:id', change('Erase a player', { params }), (request) =>
    apply(erasePlayer(services, request.params.id)),
  );

  app.post('/admin/names/hide', change('Hide a name everywhere', { body: textBody }), ({ body }) =>
    apply(hideName(services, body.name)),
  );
  app.post('/admin/names/allow', change('Let a hidden name be taken again', { body: textBody }), ({ body }) =>
    apply(allowName(services, body.name)),
  );

  app.put('/admin/scenes/:id/hidden', change('Hide a scene', { params }), (request) =>
    apply(hideScene(services, request.params.id)),
  );
  app.delete('/admin/scenes/:id/hidden', change('Show a scene again', { params }), (request) =>
    apply(showScene(services, request.params.id)),
  );

  app.post('/admin/tournaments/:id/cancel', change('Cancel a tournament', { params }), ({ params: { id } }) =>
    apply(cancelTournament(services, id).then(() => events.publish('tournament', { id }))),
  );

  app.delete(
    '/admin/scores/:matchId/:playerId',
    change("Remove a leaderboard's entry", { params: z.object({ matchId: idSchema, playerId: idSchema }) }),
    (request) => apply(removeScore(services, request.params.matchId, request.params.playerId)),
  );
  app.delete('/admin/scores', change('Start all leaderboards and ratings afresh', {}), () =>
    apply(resetBoards(services)),
  );
}

export function addAdminRoutes(scope: App, services: Dependencies, version: string): void {
  addLists(scope, services, version);
  addChanges(scope, services);
  addAdminLoginRoutes(scope, services);
  addSettingsRoutes(scope, services);
}
