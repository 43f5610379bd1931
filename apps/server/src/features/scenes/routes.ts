import { idSchema, LIMITS, nameSchema, parseOrRefuse, wordSchema } from '@fairground/protocol';
import {
  LOOKS,
  newSceneSchema,
  pictureToSvg,
  randomScene,
  sceneAnimationSchema,
  sceneInputSchema,
  scenePicture,
  sceneSchema,
  storedSceneSchema,
  type StoredScene,
} from '@fairground/games/asteroids/scene/index.ts';
import { z } from 'zod';
import { animateScene } from './animation.ts';
import { ERROR_RESPONSES, HttpRefusal, orRefuse } from '../../common/http-errors.ts';
import { NEEDS_TOKEN, perMinute, type App } from '../../common/route.ts';
import { authenticate } from '../players/authenticate.ts';
import type { Scenes } from './scenes.ts';
import type { Players } from '../players/players.ts';
import type { Calendar } from '../../common/calendar.ts';
import type { ModerationCache } from '../players/moderation-cache.ts';

interface Dependencies {
  scenes: Scenes;
  players: Players;
  calendar: Calendar;
  moderation: ModerationCache;
}

/** An SVG that is opened directly is a document on this origin, so it is allowed to load and run nothing. */
const SVG_HEADERS = {
  'content-type': 'image/svg+xml; charset=utf-8',
  'content-security-policy': "default-src 'none'; sandbox",
  'cross-origin-resource-policy': 'cross-origin',
};

const authorSchema = z.object({ author: nameSchema });

export function addSceneRoutes(app: App, { scenes, players, calendar, moderation }: Dependencies): void {
  const params = z.object({ id: idSchema });

  async function read(id: string): Promise<StoredScene> {
    const found = await scenes.find(id);
    if (!found) throw new HttpRefusal('scene_not_found');
    return {
      id,
      year: Number.parseInt(calendar.at(found.createdAt).day),
      scene: { author: found.author, ...found.layout },
    };
  }

  app.post(
    '/scenes',
    {
      config: perMinute(LIMITS.newScenesPerMinute),
      schema: {
        summary: 'Check and store an Asteroids scene',
        ...NEEDS_TOKEN,
        body: sceneInputSchema,
        response: { 201: newSceneSchema, ...ERROR_RESPONSES },
      },
    },
    async (request, reply) => {
      const { player } = await authenticate(request, players);
      orRefuse(parseOrRefuse(authorSchema, request.body, 'invalid_request'));
      orRefuse(moderation.checkName(request.body.author, player.id));
      if (await scenes.isHidden(request.body)) throw new HttpRefusal('scene_not_allowed');
      return reply.code(201).send({ id: await scenes.add(player, request.body) });
    },
  );

  app.post(
    '/scenes/random',
    {
      schema: {
        summary: 'Make up a scene, without storing it',
        body: authorSchema,
        response: { 200: sceneSchema, ...ERROR_RESPONSES },
      },
    },
    ({ body }) => randomScene(body.author),
  );

  app.post(
    '/scenes/animation',
    {
      schema: {
        summary: "Check a scene, and plan its aliens' flights",
        body: sceneInputSchema,
        response: { 200: sceneAnimationSchema, ...ERROR_RESPONSES },
      },
    },
    ({ body }) => animateScene(body),
  );

  app.get(
    '/scenes/:id',
    {
      schema: { summary: 'A stored scene', params, response: { 200: storedSceneSchema, ...ERROR_RESPONSES } },
    },
    (request) => read(request.params.id),
  );

  app.get(
    '/scenes/:id/image.svg',
    {
      schema: {
        summary: "A stored scene's picture",
        params,
        querystring: z.object({
          look: wordSchema(LOOKS).default('vector'),
          animate: z.stringbool().default(false),
        }),
        response: {
          200: { description: 'The picture', content: { 'image/svg+xml': { schema: z.string() } } },
          ...ERROR_RESPONSES,
        },
      },
    },
    async ({ params: { id }, query: { look, animate } }, reply) => {
      const { scene, year } = await read(id);
      const svg = pictureToSvg(scenePicture(scene, look, year), animate ? animateScene(scene).flights : []);
      return reply.headers(SVG_HEADERS).send(svg);
    },
  );
}
