import {
  idSchema,
  matchRecordSchema,
  ratingChangesSchema,
  replayIndexSchema,
  replaySegmentSchema,
} from '@fairground/protocol';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { readRatingChanges } from '../leaderboards/read-ratings.ts';
import type { Services } from '../../transport/services.ts';
import { revealsLiveLayout } from '../tournaments/room-reports.ts';
import { readMatches, readRecordJson, type MatchRow } from './records.ts';
import { readReplayIndex, readSegment } from './frames.ts';
import { isInRoom } from '../room-storage/room-store.ts';
import { PRUNED } from '../../db/tables.ts';
import { ERROR_RESPONSES, HttpRefusal } from '../../common/http-errors.ts';
import { authenticate, type App } from '../../common/route.ts';

const params = z.object({ id: idSchema });

/** For a body that is JSON already. */
async function sendJson(reply: FastifyReply, json: string): Promise<void> {
  await reply.type('application/json').send(json);
}

export function addMatchRoutes(app: App, { database: { reader }, players }: Services): void {
  /** Every route that shows a match starts here. With spectating off, its play is for its players alone. */
  async function findMatch(
    request: FastifyRequest,
    id: string,
    part: 'play' | 'result' = 'play',
  ): Promise<MatchRow> {
    const [match] = await readMatches(reader, [id]);
    if (!match) throw new HttpRefusal('match_not_found');
    if (match.watchable || (part === 'result' && match.listed_ms !== null)) return match;
    const { player } = request.headers.authorization ? await authenticate(request, players) : {};
    const inLobby = player && match.seats.length === 0 && (await isInRoom(reader, match.room_id, player.id));
    if (inLobby || match.seats.some(({ playerId }) => playerId === player?.id)) return match;
    throw new HttpRefusal('spectating_off');
  }

  // A record can be many megabytes, so only one is put together at a time.
  let recordInHand: Promise<unknown> = Promise.resolve();
  function readInTurn(match: MatchRow): Promise<string> {
    const json = recordInHand.then(() => readRecordJson(reader, match));
    recordInHand = json.then(
      () => undefined,
      () => undefined,
    );
    return json;
  }

  async function findRecording(request: FastifyRequest, id: string): Promise<MatchRow> {
    const match = await findMatch(request, id);
    if (match.pruned !== PRUNED.nothing) throw new HttpRefusal('replay_pruned');
    return match;
  }

  app.get(
    '/matches/:id',
    {
      schema: {
        summary: "A match's record. It has the seed, log and result only once the match is over.",
        params,
        response: { 200: matchRecordSchema, ...ERROR_RESPONSES },
      },
    },
    async (request, reply) => {
      const match = await findMatch(request, request.params.id);
      if (await revealsLiveLayout(reader, match))
        throw new HttpRefusal(
          'wrong_phase',
          "This run's record gives away the layout, so it waits until the other runs are over.",
        );
      return sendJson(reply, await readInTurn(match));
    },
  );

  app.get(
    '/matches/:id/ratings',
    {
      schema: {
        summary: "What a duel did to its players' ratings. Empty if it was not rated.",
        params,
        response: { 200: ratingChangesSchema, ...ERROR_RESPONSES },
      },
    },
    async (request) => ({
      changes: await readRatingChanges(reader, [(await findMatch(request, request.params.id, 'result')).id]),
    }),
  );

  app.get(
    '/matches/:id/replay',
    {
      schema: {
        summary: "The index of a match's recording, finished or not",
        params,
        response: { 200: replayIndexSchema, ...ERROR_RESPONSES },
      },
    },
    async (request) => readReplayIndex(reader, await findRecording(request, request.params.id)),
  );

  app.get(
    '/matches/:id/replay/:segment',
    {
      schema: {
        summary: 'About ten seconds of a recording',
        params: params.extend({ segment: z.coerce.number().pipe(z.int32().min(0)) }),
        response: { 200: replaySegmentSchema, ...ERROR_RESPONSES },
      },
    },
    async (request) => {
      const match = await findRecording(request, request.params.id);
      const segment = await readSegment(reader, match.id, request.params.segment);
      if (!segment) throw new HttpRefusal('not_found', 'The recording has no such segment.');
      return segment;
    },
  );
}
