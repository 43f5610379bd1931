import {
  cardsSchema,
  guestsSchema,
  idSchema,
  LIMITS,
  moveMemberSchema,
  newCardsSchema,
  realNameSchema,
  rosterPreviewSchema,
  rosterResultSchema,
  searchQuerySchema,
} from '@fairground/protocol';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { answers, creates, FOR_ORGANISERS, NOTHING, type App } from '../../common/http/route.ts';
import { applyChange, type ChangeServices } from '../admin/apply-change.ts';
import { listPlayers } from '../admin/players.ts';
import { generatePasswords } from '../logins/cards.ts';
import type { Logins } from '../logins/logins.ts';
import { organiserOf } from '../players/authenticate.ts';
import { announceSignOuts } from '../players/tokens.ts';
import { requireGroup } from '../players/group-access.ts';
import { attachGuest } from './attach-guest.ts';
import { importRoster, makeNewCards, previewRoster, type MakePasswords } from './enrolment.ts';
import { correctRealName, eraseMember, moveMember, removeMember, type MemberAction } from './members.ts';
import { readRoster, type Roster } from './roster/read-roster.ts';
import { actionOf, ONE_GROUP } from './routes.ts';

type Dependencies = ChangeServices & { logins: Logins };
type GroupRequest = FastifyRequest<{ Params: { id: string } }>;

/** What browsers and curl call a CSV file. */
const ROSTER_TYPES = [
  'text/csv',
  'text/plain',
  'text/tab-separated-values',
  'application/vnd.ms-excel',
  'application/octet-stream',
];
/** Making cards takes seconds, and several teachers may do it at once. The hasher has a queue of its own. */
const MAKES_CARDS = { ...ONE_GROUP, atOnce: 16 };
const ONE_MEMBER = { ...FOR_ORGANISERS, params: z.object({ id: idSchema, playerId: idSchema }) };

function passwordMaker(request: GroupRequest, { logins }: Dependencies): MakePasswords {
  return async (count) => {
    const passwords = await generatePasswords(logins.hasher, count, organiserOf(request)?.id ?? 'admin');
    // Nobody would ever see these passwords.
    if (request.socket.destroyed) throw new HttpRefusal('invalid_request', 'The connection closed.');
    return passwords;
  };
}

function addRosterRoutes(app: App, services: Dependencies): void {
  const { reader } = services.database;
  app.addContentTypeParser(
    ROSTER_TYPES,
    { parseAs: 'buffer', bodyLimit: LIMITS.rosterBytes },
    (_request, bytes, done) => done(null, bytes),
  );

  async function rosterOf(request: GroupRequest): Promise<Roster> {
    await requireGroup(reader, request.params.id, organiserOf(request));
    const { body = Buffer.alloc(0) } = request;
    if (!Buffer.isBuffer(body))
      throw new HttpRefusal('unsupported_media_type', 'Send the roster as text/csv.');
    return readRoster(body);
  }

  app.post(
    '/groups/:id/roster/preview',
    answers(
      'How a roster, sent as text/csv, would be read. Nothing changes.',
      rosterPreviewSchema,
      ONE_GROUP,
    ),
    async (request) => previewRoster(reader, request.params.id, await rosterOf(request)),
  );

  app.post(
    '/groups/:id/roster',
    creates(
      'Add the newcomers of a roster, sent as text/csv. Their passwords are given only now.',
      rosterResultSchema,
      MAKES_CARDS,
    ),
    async (request, reply) => {
      const roster = await rosterOf(request);
      return reply
        .code(201)
        .send(await importRoster(actionOf(request, services), roster, passwordMaker(request, services)));
    },
  );
}

export function addMemberRoutes(app: App, services: Dependencies): void {
  const {
    database: { reader },
    events,
  } = services;
  const memberOf = (request: FastifyRequest<{ Params: { id: string; playerId: string } }>): MemberAction => ({
    ...actionOf(request, services),
    playerId: request.params.playerId,
  });

  // A scope of their own, so that no other route takes a roster's media types.
  void app.register((scope: App, _options, done) => {
    addRosterRoutes(scope, services);
    done();
  });

  app.post(
    '/groups/:id/cards',
    answers("Generate new passwords, which ends those members' sessions", cardsSchema, {
      ...MAKES_CARDS,
      body: newCardsSchema,
    }),
    async (request) => {
      const action = actionOf(request, services);
      await requireGroup(reader, action.groupId, action.actor);
      const { members, ended } = await makeNewCards(
        action,
        request.body.playerIds,
        passwordMaker(request, services),
      );
      announceSignOuts(events, ended);
      return { members };
    },
  );

  app.patch(
    '/groups/:id/members/:playerId',
    answers("Correct a member's real name", NOTHING, {
      ...ONE_MEMBER,
      body: z.object({ realName: realNameSchema }),
    }),
    async (request) => {
      await correctRealName(memberOf(request), request.body.realName);
      return {};
    },
  );

  app.post(
    '/groups/:id/members/:playerId/move',
    answers("Move a member to another of the organiser's groups", NOTHING, {
      ...ONE_MEMBER,
      body: moveMemberSchema,
    }),
    async (request) => {
      await moveMember(memberOf(request), request.body);
      return {};
    },
  );

  app.delete(
    '/groups/:id/members/:playerId',
    answers('Remove a member, who keeps their login unless they are erased too', NOTHING, {
      ...ONE_MEMBER,
      querystring: z.object({ erase: z.stringbool().default(false) }),
    }),
    async (request) => {
      if (request.query.erase) return applyChange(services, eraseMember(memberOf(request)));
      await removeMember(memberOf(request));
      return {};
    },
  );

  app.get(
    '/groups/:id/guests',
    answers('Guests who could be attached to a member, the newest first', guestsSchema, {
      ...ONE_GROUP,
      querystring: searchQuerySchema.pick({ search: true, limit: true }),
    }),
    async (request) => {
      await requireGroup(reader, request.params.id, organiserOf(request));
      const { items } = await listPlayers(reader, { ...request.query, guests: true });
      const counts = await reader
        .selectFrom('match_seats')
        .select((eb) => ['player_id', eb.fn.countAll().as('count')])
        .where('player_id', 'in', ['', ...items.map(({ id }) => id)])
        .groupBy('player_id')
        .execute();
      const matchesOf = (id: string): number =>
        Number(counts.find(({ player_id }) => player_id === id)?.count ?? 0);
      return { guests: items.map((guest) => ({ ...guest, matches: matchesOf(guest.id) })) };
    },
  );

  app.post(
    '/groups/:id/members/:playerId/attach',
    answers("Give a member a guest's matches, scores and ratings, for good", NOTHING, {
      ...ONE_MEMBER,
      body: z.object({ guestId: idSchema }),
    }),
    (request) =>
      applyChange(
        services,
        attachGuest(memberOf(request), request.body.guestId).then((ended) => announceSignOuts(events, ended)),
      ),
  );
}
