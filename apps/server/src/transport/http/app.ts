import { LIMITS } from '@fairground/protocol';
import helmet from '@fastify/helmet';
import swagger from '@fastify/swagger';
import Fastify, { LogController } from 'fastify';
import { serializerCompiler, validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { join } from 'node:path';
import type { Services } from '../services.ts';
import type { WorkQueue } from '../../common/queues/work-queue.ts';
import type { Settings } from '../../settings.ts';
import { guardRoutes } from './guard.ts';
import { addAdminRoutes } from '../../features/admin/routes.ts';
import { addArcadeRoutes, type About } from './arcade-routes.ts';
import { addDocuments } from './documents.ts';
import { addDownloads } from './downloads.ts';
import { sendError, toRefusal } from '../../common/http/http-errors.ts';
import { addHealthRoutes } from './health-routes.ts';
import { addLeaderboardRoutes } from '../../features/leaderboards/routes.ts';
import { addReplayRoutes } from '../../features/replays/routes.ts';
import { openApiOptions } from './openapi.ts';
import { addPages } from './pages.ts';
import { addPlayerRoutes } from '../../features/players/routes.ts';
import { addSessionRoutes } from '../../features/players/session-routes.ts';
import { addLoginRoutes } from '../../features/logins/routes.ts';
import { addOidcRoutes } from '../../features/oidc/routes.ts';
import { addBackupRoutes } from '../../features/admin/backup-routes.ts';
import { addOwnDataRoutes } from '../../features/own-data/routes.ts';
import { addBotRoutes } from '../../features/bots/routes.ts';
import { addAdminGameRoutes } from '../../features/games/admin-routes.ts';
import { addGameRoutes } from '../../features/games/routes.ts';
import { addGroupRoutes } from '../../features/groups/routes.ts';
import { addMemberRoutes } from '../../features/groups/member-routes.ts';
import { parseJsonBodies } from './json-bodies.ts';
import { meterReplies } from './large-replies.ts';
import { discardRefusedBodies } from './refused-bodies.ts';
import { queueRoutes } from './route-queues.ts';
import { createHttpServer } from './server.ts';
import type { App } from '../../common/http/route.ts';
import { addSceneRoutes } from '../../features/scenes/routes.ts';
import { addContestRoutes } from '../../features/contests/routes.ts';
import { addChallengeRoutes } from '../../features/challenges/routes.ts';
import { addNightRoutes } from '../../features/nights/routes.ts';
import { addTournamentRoutes } from '../../features/tournaments/routes.ts';

const CONTENT_POLICY = {
  defaultSrc: ["'self'"],
  baseUri: ["'self'"],
  formAction: ["'self'"],
  frameAncestors: ["'self'"],
  objectSrc: ["'none'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  // The Server dialog asks any host whether it is an arcade.
  connectSrc: ["'self'", 'http:', 'https:', 'ws:', 'wss:'],
};

export function createApp(settings: Settings, work: WorkQueue): App {
  const app = Fastify({
    logger: { level: settings.logLevel, stream: process.stderr },
    // Fastify would log addresses, and those can hold an unlisted room's id.
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: settings.trustProxy,
    bodyLimit: LIMITS.bodyBytes,
    serverFactory: (handle) => createHttpServer(handle, work),
    forceCloseConnections: true,
    // A proxy must not send a POST to another node, so a node that is stopping answers for as long as it listens.
    return503OnClosing: false,
    frameworkErrors: sendError,
  }).withTypeProvider<ZodTypeProvider>();

  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(sendError);
  app.addHook('onResponse', async ({ log, method, routeOptions }, { statusCode, elapsedTime }) => {
    log.debug(
      { method, route: routeOptions.url, status: statusCode, ms: Math.round(elapsedTime) },
      'Request',
    );
  });
  return app;
}

export async function addRoutes(app: App, services: Services, about: About, webRoot: string): Promise<void> {
  const { basePath } = services.settings;
  services.metrics.watchPort('web', app.server);
  services.connections.watchWebPort(app.server);
  queueRoutes(app, services);
  parseJsonBodies(app);
  discardRefusedBodies(app);
  meterReplies(app, services);
  app.addHook('onError', async (_request, _reply, error) =>
    services.metrics.refused('http', toRefusal(error).error.code),
  );
  // Plain http on a LAN must work, so nothing here asks the browser for https.
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY },
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
  await app.register(swagger, openApiOptions(about.version, basePath));

  await app.register(
    (api: App, _options, done) => {
      api.addHook('onRequest', async (_request, reply) => void reply.header('cache-control', 'no-store'));
      guardRoutes(api, services);
      addAdminRoutes(api, services, about.version);
      addPlayerRoutes(api, services);
      addSessionRoutes(api, services);
      addLoginRoutes(api, services);
      addOidcRoutes(api, services);
      addBackupRoutes(api, services);
      addOwnDataRoutes(api, services);
      addBotRoutes(api, services);
      addGroupRoutes(api, services);
      addMemberRoutes(api, services);
      addArcadeRoutes(api, services, about);
      addGameRoutes(api, services);
      addAdminGameRoutes(api, services, join(webRoot, '../games'));
      if (services.catalog.scenes) addSceneRoutes(api, services.catalog.scenes, services);
      addReplayRoutes(api, services);
      addLeaderboardRoutes(api, services);
      addContestRoutes(api, services);
      addTournamentRoutes(api, services);
      addNightRoutes(api, services);
      addChallengeRoutes(api, services);
      done();
    },
    { prefix: `${basePath}api/v1` },
  );
  addDocuments(app, services);

  // A health check need not know the base path.
  for (const prefix of new Set([basePath, '/'])) addHealthRoutes(app, services, prefix);
  await addPages(app, webRoot, basePath);
  await addDownloads(app, join(webRoot, '../downloads'), basePath);
}
