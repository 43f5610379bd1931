import {
  attemptListSchema,
  challengeSchema,
  deadlineSchema,
  idSchema,
  LIMITS,
  markListSchema,
  newChallengeSchema,
  refuse,
  type Challenge,
  type Player,
  type Reply,
} from '@fairground/protocol';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { CSV, rowsOf, writeCsv } from '../../common/csv.ts';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, creates, NEEDS_TOKEN, type App } from '../../common/http/route.ts';
import type { Db } from '../../db/tables.ts';
import { createContest, sendCsv } from '../contests/routes.ts';
import { authenticate, optionalPlayer } from '../players/authenticate.ts';
import { ownerOrSelf, requireOwnGroup, runsGroup } from '../players/group-access.ts';
import type { RouteServices } from '../route-services.ts';
import { createChallenge } from './create.ts';
import { closeDue, endChallenge, setDeadline } from './deadlines.ts';
import { describeChallenge, readAttempts } from './describe.ts';
import { ORGANISER_COLUMNS, PUBLIC_COLUMNS, readMarks } from './marks.ts';
import { rank, type Challenges, type ChallengeState } from './state.ts';

const params = z.object({ id: idSchema });
const entrantParams = params.extend({ playerId: idSchema });

/** A group's challenge is looked after by all of the group's organisers. */
async function isOrganiser(db: Db, state: ChallengeState, player: Player | undefined): Promise<boolean> {
  return !!player && (player.id === state.organiser.id || (await runsGroup(db, state.group?.id, player.id)));
}

export function addChallengeRoutes(app: App, services: RouteServices & { challenges: Challenges }): void {
  const { challenges, catalog, arcade, players, clock } = services;
  const { reader } = services.database;
  const lane = services.work.lane();

  async function find(id: string): Promise<ChallengeState> {
    await closeDue(challenges, reader, clock.now(), id);
    const state = await challenges.find(id);
    if (!state) throw new HttpRefusal('challenge_not_found');
    return state;
  }

  async function command(
    request: FastifyRequest<{ Params: { id: string } }>,
    apply: (state: ChallengeState, now: number, db: Db) => Promise<Reply>,
  ): Promise<Challenge> {
    const { player } = await authenticate(request, players);
    const changed = await challenges.change(request.params.id, async (state, now, db) =>
      (await isOrganiser(db, state, player)) ? apply(state, now, db) : refuse('not_organiser'),
    );
    return describeChallenge(reader, rank(orRefuse(changed).state));
  }

  app.post(
    '/challenges',
    creates('Set a challenge for bots, and be its organiser', challengeSchema, {
      ...NEEDS_TOKEN,
      body: newChallengeSchema.extend({ game: catalog.idSchema }),
      perMinute: LIMITS.newTournamentsPerMinute,
    }),
    async (request, reply) => {
      const { game, group } = request.body;
      const { player } = await authenticate(request, players);
      orRefuse(arcade.checkGame(game));
      if (
        group &&
        !(await runsGroup(reader, (await requireOwnGroup(reader, group, player.id)).id, player.id))
      )
        throw new HttpRefusal('not_organiser', "Only a group's organisers can set it a challenge.");
      const made = await createContest(services, challenges, request, [game], (organiser, now) =>
        createChallenge(catalog, request.body, organiser, now),
      );
      return reply.code(201).send(await describeChallenge(reader, made));
    },
  );

  app.get(
    '/challenges/:id',
    answers('A challenge, with its standings. Its seeds come once it is over.', challengeSchema, { params }),
    async (request) => describeChallenge(reader, rank(await find(request.params.id))),
  );

  app.get(
    '/challenges/:id/entrants/:playerId',
    answers(
      "One's own attempts (`me`). An organiser sees anybody's, and so does everybody once it is over.",
      attemptListSchema,
      { params: entrantParams },
    ),
    async (request) => {
      const state = await find(request.params.id);
      const player = await optionalPlayer(request, services);
      const ownId = player && (await ownerOrSelf(reader, player.id));
      const playerId = request.params.playerId === 'me' ? ownId : request.params.playerId;
      if (!playerId) throw new HttpRefusal('token_required');
      const isTrusted = playerId === ownId || (await isOrganiser(reader, state, player));
      if (!isTrusted && state.status !== 'finished') throw new HttpRefusal('before_deadline');
      if (!isTrusted && !state.entries.some((entry) => entry.playerId === playerId && !entry.gone))
        throw new HttpRefusal('player_not_found');
      return readAttempts(reader, state, playerId, isTrusted, clock.now());
    },
  );

  app.get(
    '/challenges/:id/marks',
    answers(
      "For an organiser: each entrant's mark, and each member who has handed in nothing",
      markListSchema,
      { ...NEEDS_TOKEN, params },
    ),
    async (request) => {
      const { player } = await authenticate(request, players);
      const state = await find(request.params.id);
      if (!(await isOrganiser(reader, state, player))) throw new HttpRefusal('not_organiser');
      return { marks: await readMarks(reader, rank(state), player.id) };
    },
  );

  app.get(
    '/challenges/:id/standings.csv',
    answers("The marks, for a spreadsheet. A group's organiser gets every member, under real names.", CSV, {
      params,
    }),
    async (request, reply) => {
      const state = await find(request.params.id);
      const player = await optionalPlayer(request, services);
      const organiser = (await isOrganiser(reader, state, player)) ? player : undefined;
      const marks = await readMarks(reader, rank(state), organiser?.id);
      const csv = await lane.runSteps(
        writeCsv(rowsOf(marks, organiser ? ORGANISER_COLUMNS : PUBLIC_COLUMNS)),
      );
      return sendCsv(reply, `${state.game}-challenge-${state.id.slice(0, 6)}`, csv);
    },
  );

  app.put(
    '/challenges/:id/deadline',
    answers('For an organiser: move the deadline', challengeSchema, {
      ...NEEDS_TOKEN,
      params,
      body: deadlineSchema,
    }),
    (request) =>
      command(request, (state, now, db) => setDeadline(db, state, request.body.closesAt, undefined, now)),
  );

  app.put(
    '/challenges/:id/entrants/:playerId/deadline',
    answers('For an organiser: give one player longer. The seeds stay secret until then.', challengeSchema, {
      ...NEEDS_TOKEN,
      params: entrantParams,
      body: deadlineSchema,
    }),
    (request) =>
      command(request, (state, now, db) =>
        setDeadline(db, state, request.body.closesAt, request.params.playerId, now),
      ),
  );

  app.post(
    '/challenges/:id/:command',
    answers('For an organiser: `close` it now, or `cancel` it', challengeSchema, {
      ...NEEDS_TOKEN,
      params: params.extend({ command: z.enum(['close', 'cancel']) }),
    }),
    (request) =>
      command(request, (state, now, db) =>
        endChallenge(db, state, request.params.command === 'close' ? 'finished' : 'cancelled', now),
      ),
  );
}
