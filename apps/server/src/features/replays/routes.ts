import { idSchema, matchRecordSchema, replayIndexSchema, replaySegmentSchema } from '@fairground/protocol';
import type { FastifyRequest } from 'fastify';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { coalesceByKey } from '../../common/queues/coalesce.ts';
import { FairQueue } from '../../common/queues/fair-queue.ts';
import type { RouteServices } from '../route-services.ts';
import { readRecordParts, type MatchRow } from './records.ts';
import { readSegment, readTimeline, replayIndexOf } from './frames.ts';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import { answers, sendJson, type App } from '../../common/http/route.ts';
import { findMatch, isBeforeDeadline, revealsLiveLayout } from './access.ts';
import { PRUNED } from '../../db/tables.ts';

const params = z.object({ id: idSchema });

export function addReplayRoutes(app: App, services: RouteServices): void {
  const { reader } = services.database;
  const timelineOf = coalesceByKey((matchId) => readTimeline(reader, matchId));
  // Downloads outlast their turn at the route, so their reads take turns here.
  const downloads = new FairQueue(1);

  /** The next part is read only when the client has taken the last. */
  function streamRecord(match: MatchRow, { ip, socket }: FastifyRequest): Readable {
    const parts = readRecordParts(reader, match);
    const next = async (): Promise<string | undefined> =>
      socket.destroyed ? undefined : (await parts.next()).value;
    return new Readable({
      highWaterMark: 0,
      read() {
        downloads.run([ip, match.id], next).then(
          (part) => this.push(part ?? null),
          (error: Error) => this.destroy(error),
        );
      },
    });
  }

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
      if (await isBeforeDeadline(reader, match)) throw new HttpRefusal('before_deadline');
      if (await revealsLiveLayout(reader, match))
        throw new HttpRefusal(
          'wrong_phase',
          "This run's record gives away the layout, so it waits until the other runs are over.",
        );
      // Fastify would read a HEAD request's stream to its end.
      return sendJson(reply, request.method === 'HEAD' ? Readable.from([]) : streamRecord(match, request));
    },
  );

  app.get(
    '/matches/:id/replay',
    answers("The index of a match's recording, finished or not", replayIndexSchema, { params }),
    async (request) => {
      const match = await findRecording(request);
      return replayIndexOf(match, await timelineOf(match.id));
    },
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
