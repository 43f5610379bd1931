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
import { animateScene } from '../scene-animation.ts';
import type { Services } from '../services.ts';
import { ERROR_RESPONSES, HttpRefusal, orRefuse } from './errors.ts';
import { authenticate, NEEDS_TOKEN, perMinute, type App } from './route.ts';

/** An SVG that is opened directly is a document on this origin, so it is allowed to load and run nothing. */
const SVG_HEADERS = {
  'content-type': 'image/svg+xml; charset=utf-8',
  'content-security-policy': "default-src 'none'; sandbox",
  'cross-origin-resource-policy': 'cross-origin',
};

const authorSchema = z.object({ author: nameSchema });

export function addSceneRoutes(app: App, { scenes, players, calendar, rulings }: Services): void {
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
      orRefuse(rulings.checkName(request.body.author, player.id));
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
