import { idSchema, matchRecordSchema, replayIndexSchema, replaySegmentSchema } from '@fairground/protocol';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { createQueue } from '../../common/queue.ts';
import type { RouteServices } from '../route-services.ts';
import { readRecordJson, type MatchRow } from './records.ts';
import { readReplayIndex, readSegment } from './frames.ts';
import { HttpRefusal } from '../../common/http-errors.ts';
import { answers, type App } from '../../common/route.ts';
import { findMatch, revealsLiveLayout } from './access.ts';
import { PRUNED } from '../../db/tables.ts';

const params = z.object({ id: idSchema });

/** For a body that is JSON already. */
async function sendJson(reply: FastifyReply, json: string): Promise<void> {
  await reply.type('application/json').send(json);
}

export function addReplayRoutes(app: App, services: RouteServices): void {
  const { reader } = services.database;
  // A record can be many megabytes, so only one is put together at a time.
  const inTurn = createQueue();

  async function findRecording(request: FastifyRequest<{ Params: { id: string } }>): Promise<MatchRow> {
    const match = await findMatch(services, request);
    if (match.pruned !== PRUNED.nothing) throw new HttpRefusal('replay_pruned');
    return match;
  }

  app.get(
    '/matches/:id',
    answers(
      "A match's record. It has the seed, log and result only once the match is over.",
      matchRecordSchema,
      { params },
    ),
    async (request, reply) => {
      const match = await findMatch(services, request);
      if (await revealsLiveLayout(reader, match))
        throw new HttpRefusal(
          'wrong_phase',
          "This run's record gives away the layout, so it waits until the other runs are over.",
        );
      return sendJson(reply, await inTurn(() => readRecordJson(reader, match)));
    },
  );

  app.get(
    '/matches/:id/replay',
    answers("The index of a match's recording, finished or not", replayIndexSchema, { params }),
    async (request) => readReplayIndex(reader, await findRecording(request)),
  );

  app.get(
    '/matches/:id/replay/:segment',
    answers('About ten seconds of a recording', replaySegmentSchema, {
      params: params.extend({ segment: z.coerce.number().pipe(z.int32().min(0)) }),
    }),
    async (request) => {
      const match = await findRecording(request);
      const segment = await readSegment(reader, match.id, request.params.segment);
      if (!segment) throw new HttpRefusal('not_found', 'The recording has no such segment.');
      return segment;
    },
  );
}
