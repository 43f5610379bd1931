import {
  hashText,
  identitySchema,
  LIMITS,
  newPlayerSchema,
  playerResponseSchema,
  renameSchema,
  transferClaimSchema,
  transferSchema,
} from '@fairground/protocol';
import { z } from 'zod';
import { ERROR_RESPONSES, HttpRefusal, orRefuse } from '../../common/http-errors.ts';
import { NEEDS_TOKEN, perMinute, type App } from '../../common/route.ts';
import { authenticate } from './authenticate.ts';
import type { Players } from './players.ts';
import type { EventBus } from '../../common/event-bus.ts';
import type { ModerationCache } from './moderation-cache.ts';

interface Dependencies {
  players: Players;
  events: EventBus;
  moderation: ModerationCache;
}

export function addPlayerRoutes(app: App, { players, events, moderation }: Dependencies): void {
  const aPlayer = { 200: playerResponseSchema, ...ERROR_RESPONSES };
  const anIdentity = { 201: identitySchema, ...ERROR_RESPONSES };

  app.post(
    '/players',
    {
      config: perMinute(LIMITS.signUpsPerMinute),
      schema: { summary: 'Create a guest player', body: newPlayerSchema, response: anIdentity },
    },
    async ({ body, ip }, reply) => {
      orRefuse(moderation.checkName(body.name));
      return reply.code(201).send(await players.create(body.name, body.bot, ip));
    },
  );

  app.get(
    '/players/me',
    { schema: { summary: "The token's player", ...NEEDS_TOKEN, response: aPlayer } },
    async (request) => {
      const { player } = await authenticate(request, players);
      return { player };
    },
  );

  app.patch(
    '/players/me',
    {
      config: perMinute(LIMITS.signUpsPerMinute),
      schema: { summary: 'Rename the player', ...NEEDS_TOKEN, body: renameSchema, response: aPlayer },
    },
    async (request) => {
      const before = (await authenticate(request, players)).player;
      orRefuse(moderation.checkName(request.body.name, before.id));
      const player = await players.rename(before, request.body.name);
      events.publish('renamed', player);
      return { player };
    },
  );

  app.delete(
    '/players/me/token',
    {
      schema: {
        summary: 'Sign out, ending this token',
        ...NEEDS_TOKEN,
        response: { 200: z.object({}), ...ERROR_RESPONSES },
      },
    },
    async (request) => {
      const { token } = await authenticate(request, players);
      await players.revoke(token);
      events.publish('signedOut', { tokenHash: hashText(token) });
      return {};
    },
  );

  app.post(
    '/players/me/transfers',
    {
      config: perMinute(LIMITS.transferTriesPerMinute),
      schema: {
        summary: 'Get a one-time code that signs another device in as this player',
        ...NEEDS_TOKEN,
        response: { 201: transferSchema, ...ERROR_RESPONSES },
      },
    },
    async (request, reply) => {
      const { player } = await authenticate(request, players);
      return reply.code(201).send(await players.createTransfer(player));
    },
  );

  app.post(
    '/transfers/claim',
    {
      config: perMinute(LIMITS.transferTriesPerMinute),
      schema: {
        summary: 'Trade a transfer code for a token',
        body: transferClaimSchema,
        response: anIdentity,
      },
    },
    async ({ body }, reply) => {
      const identity = await players.claimTransfer(body.code);
      if (!identity) throw new HttpRefusal('invalid_transfer_code');
      return reply.code(201).send(identity);
    },
  );
}
