import { idSchema, LIMITS, nameSchema, parseOrRefuse, wordSchema } from '@fairground/protocol';
import type { AnyScene, SceneFormat } from '@fairground/engine';
import { z } from 'zod';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, creates, NEEDS_TOKEN, type App } from '../../common/http/route.ts';
import { authenticate } from '../players/authenticate.ts';
import type { RouteServices } from '../route-services.ts';
import type { Scenes } from './scenes.ts';

/** An SVG that is opened directly is a document on this origin, so it is allowed to load and run nothing. */
const SVG_HEADERS = {
  'content-type': 'image/svg+xml; charset=utf-8',
  'content-security-policy': "default-src 'none'; sandbox",
  'cross-origin-resource-policy': 'cross-origin',
};

const authorSchema = z.object({ author: nameSchema });

export function addSceneRoutes(
  app: App,
  format: SceneFormat,
  { scenes, players, calendar, moderation }: RouteServices & { scenes: Scenes },
): void {
  const storedSceneSchema = z.object({ id: z.string(), year: z.int(), scene: format.schema });
  const params = z.object({ id: idSchema });

  async function read(id: string): Promise<{ id: string; year: number; scene: AnyScene }> {
    const found = await scenes.find(id);
    if (!found) throw new HttpRefusal('scene_not_found');
    return {
      id,
      year: Number.parseInt(calendar.at(found.createdAt).day),
      scene: format.schema.parse({ author: found.author, ...found.layout }),
    };
  }

  app.post(
    '/scenes',
    creates(format.summaries.store, z.object({ id: z.string() }), {
      ...NEEDS_TOKEN,
      body: format.inputSchema,
      perMinute: LIMITS.newScenesPerMinute,
    }),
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
    answers('Make up a scene, without storing it', format.schema, { body: authorSchema }),
    ({ body }) => format.random(body.author),
  );

  app.post(
    '/scenes/animation',
    answers(format.summaries.animate, format.animationSchema, { body: format.inputSchema }),
    ({ body }) => format.animate(body),
  );

  app.get('/scenes/:id', answers('A stored scene', storedSceneSchema, { params }), (request) =>
    read(request.params.id),
  );

  app.get(
    '/scenes/:id/image.svg',
    answers(
      "A stored scene's picture",
      { description: 'The picture', content: { 'image/svg+xml': { schema: z.string() } } },
      {
        params,
        querystring: z.object({
          look: wordSchema(format.looks).default(format.looks[0]),
          animate: z.stringbool().default(false),
        }),
      },
    ),
    async ({ params: { id }, query: { look, animate } }, reply) => {
      const { scene, year } = await read(id);
      const svg = format.toSvg(scene, { look, year, animate });
      return reply.headers(SVG_HEADERS).send(svg);
    },
  );
}
