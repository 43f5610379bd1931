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
import { readAudit, type AdminContext } from './audit.ts';
import { erasePlayer } from './erase.ts';
import { readHealth, type HealthSources } from './health.ts';
import { allowName, hideName, readNames } from './names.ts';
import { listPlayers, renamePlayer, setBanned } from './players.ts';
import { awaitClosed, closeRoom, readRooms } from './rooms.ts';
import { hideScene, listScenes, showScene } from './scenes.ts';
import { removeScore, resetBoards } from './scores.ts';
import { searchIn } from './search.ts';
import { cancelTournament, readLiveTournaments } from './tournaments.ts';
import { ERROR_RESPONSES, HttpRefusal } from '../../common/http-errors.ts';
import type { App } from '../../common/route.ts';
import type { EventBus } from '../../common/event-bus.ts';
import type { Enforcer } from './enforcer.ts';
import type { ModerationCache } from '../players/moderation-cache.ts';

interface Dependencies extends AdminContext, HealthSources {
  events: EventBus;
  enforcer: Enforcer;
  moderation: ModerationCache;
}

const params = z.object({ id: idSchema });
/** A name or a title. It goes in the body, which no proxy logs. */
const textBody = z.object({
  name: z.string().max(LIMITS.lineBytes).overwrite(cleanText).refine(foldText, 'must not be blank'),
});

const ADMIN = { tags: ['admin'] };
const CHANGE = { ...ADMIN, response: { 200: z.object({}), ...ERROR_RESPONSES } };

function addLists(app: App, services: Dependencies, version: string): void {
  const { reader } = services.database;
  const list = { ...ADMIN, querystring: searchQuerySchema };

  app.get(
    '/admin/health',
    {
      schema: {
        summary: 'The state of the arcade',
        ...ADMIN,
        response: { 200: adminHealthSchema, ...ERROR_RESPONSES },
      },
    },
    () => readHealth(services, version),
  );
  app.get(
    '/admin/rooms',
    {
      schema: {
        summary: 'Every open room',
        ...list,
        response: { 200: adminPageSchema(adminRoomSchema), ...ERROR_RESPONSES },
      },
    },
    async ({ query }) =>
      searchIn(await readRooms(reader), query, ({ id, members }) => [id, ...members.map(({ name }) => name)]),
  );
  app.get(
    '/admin/players',
    {
      schema: {
        summary: 'Players',
        ...ADMIN,
        querystring: searchQuerySchema.extend({ banned: z.stringbool().default(false) }),
        response: { 200: adminPageSchema(adminPlayerSchema), ...ERROR_RESPONSES },
      },
    },
    ({ query }) => listPlayers(reader, query),
  );
  app.get(
    '/admin/names',
    {
      schema: {
        summary: 'Recent names of every kind',
        ...list,
        response: { 200: adminPageSchema(adminNameSchema), ...ERROR_RESPONSES },
      },
    },
    async ({ query }) => searchIn(await readNames(reader), query, ({ name }) => [name]),
  );
  const { scenes } = services.catalog;
  if (scenes)
    app.get(
      '/admin/scenes',
      {
        schema: {
          summary: 'Stored scenes',
          ...list,
          response: { 200: adminPageSchema(adminSceneSchema(scenes.schema)), ...ERROR_RESPONSES },
        },
      },
      ({ query }) => listScenes(reader, query),
    );
  app.get(
    '/admin/tournaments',
    {
      schema: {
        summary: 'Tournaments that have not ended',
        ...list,
        response: { 200: adminPageSchema(adminTournamentSchema), ...ERROR_RESPONSES },
      },
    },
    async ({ query }) =>
      searchIn(await readLiveTournaments(reader), query, ({ id, title, organiser }) => [
        id,
        title,
        organiser.name,
      ]),
  );
  app.get(
    '/admin/audit',
    {
      schema: {
        summary: 'What admins have done',
        ...list,
        response: { 200: adminPageSchema(auditEntrySchema), ...ERROR_RESPONSES },
      },
    },
    async ({ query }) => searchIn(await readAudit(reader), query, ({ subject, detail }) => [subject, detail]),
  );
}

function addChanges(app: App, services: Dependencies): void {
  const { database, events, enforcer, moderation } = services;
  /** It answers once the change holds on this node. */
  const apply = async (change: Promise<void>): Promise<Record<string, never>> => {
    await change;
    events.publish('ruled', {});
    await enforcer.enforce();
    // Any of them may show a name that has changed, or have lost an entrant.
    for (const { id } of await readLiveTournaments(database.reader)) events.publish('tournament', { id });
    return {};
  };

  app.delete(
    '/admin/rooms/:id',
    { schema: { summary: 'Close a room', ...CHANGE, params } },
    async ({ params: { id } }) => {
      const done = await apply(closeRoom(services, id));
      await awaitClosed(services, id);
      return done;
    },
  );

  app.patch(
    '/admin/players/:id',
    { schema: { summary: 'Rename a player', ...CHANGE, params, body: renameSchema } },
    ({ params: { id }, body: { name } }) => {
      if (moderation.isHidden(name))
        throw new HttpRefusal('name_not_allowed', 'That name is hidden. Allow it again first.');
      return apply(renamePlayer(services, id, name).then((player) => events.publish('renamed', player)));
    },
  );
  app.put('/admin/players/:id/ban', { schema: { summary: 'Ban a player', ...CHANGE, params } }, (request) =>
    apply(setBanned(services, request.params.id, true)),
  );
  app.delete('/admin/players/:id/ban', { schema: { summary: 'Lift a ban', ...CHANGE, params } }, (request) =>
    apply(setBanned(services, request.params.id, false)),
  );
  app.delete('/admin/players/:id', { schema: { summary: 'Erase a player', ...CHANGE, params } }, (request) =>
    apply(erasePlayer(services, request.params.id)),
  );

  app.post(
    '/admin/names/hide',
    { schema: { summary: 'Hide a name everywhere', ...CHANGE, body: textBody } },
    ({ body }) => apply(hideName(services, body.name)),
  );
  app.post(
    '/admin/names/allow',
    { schema: { summary: 'Let a hidden name be taken again', ...CHANGE, body: textBody } },
    ({ body }) => apply(allowName(services, body.name)),
  );

  app.put('/admin/scenes/:id/hidden', { schema: { summary: 'Hide a scene', ...CHANGE, params } }, (request) =>
    apply(hideScene(services, request.params.id)),
  );
  app.delete(
    '/admin/scenes/:id/hidden',
    { schema: { summary: 'Show a scene again', ...CHANGE, params } },
    (request) => apply(showScene(services, request.params.id)),
  );

  app.post(
    '/admin/tournaments/:id/cancel',
    { schema: { summary: 'Cancel a tournament', ...CHANGE, params } },
    ({ params: { id } }) =>
      apply(cancelTournament(services, id).then(() => events.publish('tournament', { id }))),
  );

  app.delete(
    '/admin/scores/:matchId/:playerId',
    {
      schema: {
        summary: "Remove a leaderboard's entry",
        ...CHANGE,
        params: z.object({ matchId: idSchema, playerId: idSchema }),
      },
    },
    (request) => apply(removeScore(services, request.params.matchId, request.params.playerId)),
  );
  app.delete(
    '/admin/scores',
    { schema: { summary: 'Start all leaderboards and ratings afresh', ...CHANGE } },
    () => apply(resetBoards(services)),
  );
}

/** The tag `admin`, which each of them has, is what puts them behind the admin token. */
export function addAdminRoutes(scope: App, services: Dependencies, version: string): void {
  addLists(scope, services, version);
  addChanges(scope, services);
}
