import {
  identitySchema,
  LIMITS,
  newPlayerSchema,
  playerResponseSchema,
  renameSchema,
  transferClaimSchema,
  transferSchema,
} from '@fairground/protocol';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, creates, NEEDS_TOKEN, SIGNS_IN, type App } from '../../common/http/route.ts';
import { authenticate } from './authenticate.ts';
import type { Players } from './players.ts';
import type { EventBus } from '../../common/event-bus.ts';
import type { LiveSettings } from '../settings/live-settings.ts';
import type { ModerationCache } from './moderation-cache.ts';

interface Dependencies {
  players: Players;
  events: EventBus;
  moderation: ModerationCache;
  arcade: LiveSettings;
}

export function addPlayerRoutes(app: App, { players, events, moderation, arcade }: Dependencies): void {
  app.post(
    '/players',
    creates('Create a guest player', identitySchema, {
      body: newPlayerSchema,
      perMinute: LIMITS.signUpsPerMinute,
    }),
    async ({ body, ip, headers }, reply) => {
      if (arcade.current.membersOnly) throw new HttpRefusal('login_required');
      orRefuse(moderation.checkName(body.name));
      const session = { userAgent: headers['user-agent'] };
      return reply.code(201).send(await players.create(body.name, body.bot, ip, session));
    },
  );

  app.get(
    '/players/me',
    answers("The token's player", playerResponseSchema, NEEDS_TOKEN),
    async (request) => {
      const { player } = await authenticate(request, players);
      return { player };
    },
  );

  app.patch(
    '/players/me',
    answers('Rename the player', playerResponseSchema, {
      ...NEEDS_TOKEN,
      body: renameSchema,
      perMinute: LIMITS.signUpsPerMinute,
    }),
    async (request) => {
      const before = (await authenticate(request, players)).player;
      orRefuse(moderation.checkName(request.body.name, before.id));
      const player = await players.rename(before, request.body.name);
      events.publish('renamed', player);
      return { player };
    },
  );

  app.post(
    '/players/me/transfers',
    creates('Get a one-time code that signs another device in as this player', transferSchema, {
      ...NEEDS_TOKEN,
      perMinute: LIMITS.transferTriesPerMinute,
    }),
    async (request, reply) => {
      const { player } = await authenticate(request, players);
      return reply.code(201).send(await players.createTransfer(player));
    },
  );

  app.post(
    '/transfers/claim',
    creates('Trade a transfer code for a token', identitySchema, {
      ...SIGNS_IN,
      body: transferClaimSchema,
      perMinute: LIMITS.transferTriesPerMinute,
    }),
    async ({ body, headers }, reply) => {
      const identity = await players.claimTransfer(body.code, { userAgent: headers['user-agent'] });
      if (!identity) throw new HttpRefusal('invalid_transfer_code');
      return reply.code(201).send(identity);
    },
  );
}
