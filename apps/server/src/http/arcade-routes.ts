import {
  GAME_SPECS,
  idSchema,
  matchRecordSchema,
  PROTOCOL_VERSION,
  roomPageSchema,
  roomsQuerySchema,
  serverInfoSchema,
} from '@fairground/protocol';
import { z } from 'zod';
import { listRooms } from '../rooms/hall.ts';
import type { Services } from '../services.ts';
import { readRecord } from '../storage/records.ts';
import { ERROR_RESPONSES, HttpRefusal } from './errors.ts';
import type { App } from './route.ts';

export interface About {
  version: string;
  /** Known once the port is open. */
  linePort: number | null;
}

export function addArcadeRoutes(app: App, { settings, directory, database }: Services, about: About): void {
  app.get(
    '/server',
    {
      schema: {
        summary: 'What answers here. Pages on other hosts may read it.',
        response: { 200: serverInfoSchema },
      },
    },
    (_request, reply) => {
      reply.headers({ 'access-control-allow-origin': '*', 'cross-origin-resource-policy': 'cross-origin' });
      return {
        product: 'fairground' as const,
        ...about,
        protocol: PROTOCOL_VERSION,
        games: GAME_SPECS.map((spec) => spec.id),
        publicUrl: settings.publicUrl ?? null,
      };
    },
  );

  app.get(
    '/rooms',
    {
      schema: {
        summary: 'Live public rooms',
        querystring: roomsQuerySchema,
        response: { 200: roomPageSchema, ...ERROR_RESPONSES },
      },
    },
    ({ query }) => listRooms(directory.all, query),
  );

  app.get(
    '/matches/:id',
    {
      schema: {
        summary: "A match's record. It has the seed, log and result only once the match is over.",
        params: z.object({ id: idSchema }),
        response: { 200: matchRecordSchema, ...ERROR_RESPONSES },
      },
    },
    async ({ params }) => {
      const record = await readRecord(database.reader, params.id);
      if (!record) throw new HttpRefusal('match_not_found');
      return record;
    },
  );
}
