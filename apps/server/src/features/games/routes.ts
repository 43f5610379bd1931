import type { ServerCatalog } from '@fairground/engine';
import {
  DEFAULT_ACCENT,
  gameListSchema,
  hashSchema,
  LIMITS,
  PACKAGE_TYPE,
  packageViewSchema,
  publishedPackageSchema,
  submissionListSchema,
  type GameInfo,
} from '@fairground/protocol';
import { readPackage } from '@fairground/sandbox';
import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import {
  answers,
  creates,
  NEEDS_TOKEN,
  sendJson,
  SHARES_READS,
  WAITS_ITSELF,
  type App,
} from '../../common/http/route.ts';
import { authenticate } from '../players/authenticate.ts';
import type { RouteServices } from '../route-services.ts';
import type { PackageChecker } from './package-checker.ts';
import { readBytes, readHead } from '../catalog/packages.ts';
import { handIn, readOwnSubmissions } from './submissions.ts';

const CACHED_VIEW_BYTES = 4 * LIMITS.unpackedBytes;

const params = z.object({ hash: hashSchema });

/** Spread into the schema of a route whose body is a `.fgame` file. Its checks have a queue of their own. */
export const TAKES_PACKAGE = {
  ...WAITS_ITSELF,
  consumes: [PACKAGE_TYPE],
  body: z.unknown().describe('A .fgame file'),
};

/** Lets the routes of this scope take a file of any type, since browsers and tools name a `.fgame` file's type differently. */
export function acceptPackages(scope: App): void {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser(
    '*',
    { parseAs: 'buffer', bodyLimit: LIMITS.packageBytes + 1024 },
    (_request, bytes, done) => done(null, bytes),
  );
}

export function packageIn({ body }: FastifyRequest): Buffer {
  return Buffer.isBuffer(body) ? body : Buffer.alloc(0);
}

function builtInInfo({ specs, games }: ServerCatalog): GameInfo[] {
  return specs.map(
    ({ id, title, tagline = '', accent = DEFAULT_ACCENT, howToPlay, boards = [], tournaments, rounds }) => ({
      id,
      title,
      tagline,
      accent,
      realtime: games.some((game) => game.id === id && game.realtime),
      howToPlay: howToPlay ?? { aim: tagline, controls: [] },
      modes: [],
      boards,
      tournaments,
      rounds,
    }),
  );
}

export function addGameRoutes(app: App, services: RouteServices & { checker: PackageChecker }): void {
  const { catalog, arcade, players, moderation, checker } = services;
  const { reader } = services.database;
  const lists = new LRUCache<string, Buffer>({ max: 2 });
  const views = new LRUCache<string, Buffer>({
    maxSize: CACHED_VIEW_BYTES,
    sizeCalculation: ({ length }) => length,
    ignoreFetchAbort: true,
    async fetchMethod(hash) {
      const bytes = await readBytes(reader, hash);
      const view = bytes && orRefuse(readPackage(bytes)).value.view;
      return view && Buffer.from(JSON.stringify({ script: view.code, styles: view.styles }));
    },
  });

  function listGames(all: boolean): Buffer {
    const installed = catalog.heads.map(({ hash, manifest }) => ({ ...manifest, package: hash }));
    const games = [...builtInInfo(catalog.builtIn), ...installed].map((game) => ({
      ...game,
      enabled: arcade.checkGame(game.id).ok,
    }));
    return Buffer.from(
      JSON.stringify(gameListSchema.parse({ games: games.filter(({ enabled }) => all || enabled) })),
    );
  }

  app.get(
    '/games',
    answers('The games, built-in and installed, in the order of the hall', gameListSchema, {
      querystring: z.object({
        all: z.stringbool().default(false).describe('Those that are switched off too'),
      }),
    }),
    ({ query: { all } }, reply) => {
      const { disabledGames } = arcade.current;
      const key = `${all} ${disabledGames.join()} ${catalog.version([])}`;
      const json = lists.get(key) ?? listGames(all);
      lists.set(key, json);
      return sendJson(reply, json);
    },
  );

  app.get(
    '/packages/:hash',
    answers(
      "An installed game's manifest, with the JSON Schemas of its options, actions and views",
      publishedPackageSchema,
      { params },
    ),
    async (request) => {
      const head = await readHead(reader, request.params.hash);
      if (!head) throw new HttpRefusal('game_not_found');
      return head;
    },
  );

  app.get(
    '/packages/:hash/view',
    answers("An installed game's view, for the sandboxed frame", packageViewSchema, {
      ...SHARES_READS,
      params,
    }),
    async (request, reply) => {
      const json = await views.fetch(request.params.hash);
      if (!json) throw new HttpRefusal('game_not_found');
      return sendJson(reply, json);
    },
  );

  app.get(
    '/players/me/games',
    answers('The games that one has handed in', submissionListSchema, NEEDS_TOKEN),
    async (request) => {
      const { player } = await authenticate(request, players);
      return { submissions: await readOwnSubmissions(reader, player.id) };
    },
  );

  void app.register((scope: App, _options, done) => {
    acceptPackages(scope);
    scope.post(
      '/players/me/games',
      creates('Hand in a game, for the host to try and approve', submissionListSchema, {
        ...NEEDS_TOKEN,
        ...TAKES_PACKAGE,
        perMinute: LIMITS.submissionsPerMinute,
      }),
      async (request, reply) => {
        const { player } = await authenticate(request, players);
        const bytes = packageIn(request);
        const { head } = orRefuse(await checker.check(bytes, [request.ip, player.id]));
        orRefuse(moderation.checkName(head.manifest.title, player.id));
        await handIn(services, player.id, head, bytes);
        return reply.code(201).send({ submissions: await readOwnSubmissions(reader, player.id) });
      },
    );
    done();
  });
}
