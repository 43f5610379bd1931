import type { ServerCatalog } from '@fairground/engine';
import { refuse } from '@fairground/protocol';
import { fileURLToPath } from 'node:url';
import { Enforcer } from './features/admin/enforcer.ts';
import { ModerationCache } from './features/players/moderation-cache.ts';
import { AdminToken } from './transport/access/admin-token.ts';
import { Calendar } from './common/calendar.ts';
import { systemClock } from './common/clock.ts';
import { singleNode } from './cluster/single-node.ts';
import type { Load } from './cluster/membership.ts';
import { JoinCodeGuard } from './transport/access/join-code-guard.ts';
import { addRoutes, createApp } from './transport/http/app.ts';
import type { About } from './transport/http/arcade-routes.ts';
import { openLinePort, type LinePort } from './transport/line/line-port.ts';
import { listenError, portOf } from './common/listening.ts';
import { Metrics } from './common/metrics.ts';
import { EventBus } from './common/event-bus.ts';
import { connectionCapacity, memoryBudgets } from './common/memory.ts';
import { WorkQueue } from './common/queues/work-queue.ts';
import { Cookies } from './common/http/cookies.ts';
import { Passes } from './common/http/passes.ts';
import { settleCookieKey } from './transport/access/cookie-key.ts';
import { DailyBackups } from './features/backup/daily-backups.ts';
import { LiveCatalog } from './features/catalog/live-catalog.ts';
import { onGameFailed } from './features/games/failures.ts';
import { installFolder } from './features/games/folder.ts';
import { PackageChecker } from './features/games/package-checker.ts';
import { Logins } from './features/logins/logins.ts';
import { LiveSettings } from './features/settings/live-settings.ts';
import { Rates } from './common/rates.ts';
import { Directory } from './rooms/directory.ts';
import type { Services } from './transport/services.ts';
import type { Settings } from './settings.ts';
import { createSocketServer, serveSockets } from './transport/socket/gateway.ts';
import { createMulticast } from './transport/socket/socket-viewer.ts';
import { openDatabase } from './db/open.ts';
import { Players } from './features/players/players.ts';
import { SqlRoomStore } from './features/room-storage/room-store.ts';
import { Scenes } from './features/scenes/scenes.ts';
import { SQLITE_WORKER } from './db/sqlite/open.ts';
import { StorageError } from './common/storage-error.ts';
import { Attempts } from './features/challenges/attempts.ts';
import { CHALLENGE, type Challenges } from './features/challenges/state.ts';
import { Contests } from './features/contests/store.ts';
import { contestService } from './features/contests/views.ts';
import { nightKind } from './features/nights/kind.ts';
import { TOURNAMENT } from './features/tournaments/kind.ts';
import { Connections } from './transport/connections.ts';
import { Unsent } from './transport/unsent.ts';
import { Scheduler } from './features/contests/scheduler.ts';
import { startBackgroundJobs } from './background-jobs.ts';
import { contestPolicy } from './contest-policy.ts';

export interface Build {
  /** The folder that holds `web/` and the workers. */
  folder: URL;
  version: string;
  catalog: ServerCatalog;
}

export interface RunningServer {
  port: number;
  linePort: number | null;
  /** Set only at the start that generated it. */
  newAdminToken: string | undefined;
  /** The host has not been through the admin page's first steps. */
  needsSetup: boolean;
  /** Saves every room and stops. Clients reconnect by themselves to the next start. */
  close(): Promise<void>;
}

/** Opens the data, resumes its rooms and listens. What the host can mend is thrown as a StartupError. */
export async function startServer(settings: Settings, build: Build): Promise<RunningServer> {
  const clock = systemClock;
  const calendar = new Calendar(settings.timeZone);
  const database = await openDatabase(settings, new URL(SQLITE_WORKER, build.folder));
  const catalog = new LiveCatalog(build.catalog, database.reader, clock);
  const work = new WorkQueue(clock);
  const memory = memoryBudgets();
  const capacity = connectionCapacity(memory);
  const unsent = new Unsent(memory.unsent, clock);
  const connections = new Connections(capacity, unsent, settings.trustProxy);
  const app = createApp(settings, work);
  const io = createSocketServer(app.server, settings, app.log);
  const multicast = createMulticast(io);
  const metrics: Metrics = new Metrics(() => ({
    games: catalog.ids.map((id) => [id, directory.open.filter((room) => room.data.game === id).length]),
    sockets: io.sockets.sockets.size,
    fullness: {
      ...directory.fullness(),
      connections: Math.max(connections.share, access.rates.admittedShare),
      unsent: unsent.share,
    },
  }));
  const events = new EventBus();
  const directory: Directory = new Directory({
    games: catalog,
    onGameFailed: (game, error) => onGameFailed(services, game, error, app.log),
    clock,
    store: new SqlRoomStore(database, metrics),
    onTick: (lateMs) => metrics.ticked(lateMs),
    multicast,
    work,
    capacity: { bytes: memory.rooms, hasShares: settings.rateLimit },
    log: app.log,
    calendar,
    contestPolicy: (data) => contestPolicy(data, events),
  });
  const load = (): Load => ({ rooms: directory.open.length, sockets: io.engine.clientsCount });
  const { redisUrl } = settings;
  // A single server never loads the broker's client.
  const cluster = redisUrl && (await import('./cluster/cluster-node.ts'));
  const node = cluster
    ? new cluster.ClusterNode({ redisUrl, database, clock, directory, events, multicast, log: app.log, load })
    : singleNode(directory, clock, load);
  const moderation = new ModerationCache();
  const stopping = new AbortController();
  const cookies = new Cookies(settings.basePath);
  const arcade = new LiveSettings(settings);
  const access = {
    arcade,
    cookies,
    players: new Players(database, clock),
    rates: new Rates(clock, settings.rateLimit, capacity),
    passes: new Passes(cookies),
  };
  const night = nightKind(catalog, (game) =>
    catalog.find(game) ? arcade.checkGame(game) : refuse('game_not_found'),
  );
  const challenges: Challenges = new Contests(CHALLENGE, database, clock, events);
  const services: Services = {
    ...access,
    settings,
    catalog,
    clock,
    calendar,
    database,
    directory,
    router: node.router,
    scenes: new Scenes(database, clock),
    tournaments: contestService(new Contests(TOURNAMENT, database, clock, events), work.lane()),
    nights: contestService(new Contests(night, database, clock, events), work.lane()),
    challenges,
    attempts: new Attempts({
      catalog,
      clock,
      database,
      work,
      memory,
      challenges,
      isPaced: settings.rateLimit,
      onGameFailed: (game, error) => onGameFailed(services, game, error, app.log),
    }),
    joinCodeGuard: new JoinCodeGuard(access),
    logins: new Logins({ ...access, database, clock, events }, settings.rateLimit),
    backups: new DailyBackups({
      settings,
      database,
      clock,
      script: new URL('backup-process.js', build.folder),
      stopping: stopping.signal,
      log: app.log,
    }),
    adminToken: new AdminToken(settings.adminToken, access),
    checker: new PackageChecker(new URL('check-worker.js', build.folder), build.catalog.ids),
    moderation,
    enforcer: new Enforcer({ catalog, database, directory, moderation, arcade }),
    events,
    membership: node.membership,
    metrics,
    work,
    memory,
    connections,
    unsent,
    stopping: stopping.signal,
  };
  const about: About = { version: build.version, linePort: null };
  let linePort: LinePort | undefined;
  const schedulers: { stop(): Promise<void> }[] = [];
  const stopBackgroundJobs = startBackgroundJobs(services, build.folder, app.log);

  // Open sockets would keep the HTTP server from closing, so this cannot wait for onClose.
  app.addHook('preClose', async () => {
    stopping.abort();
    services.checker.dismiss();
    await Promise.all(schedulers.map((scheduler) => scheduler.stop()));
    await linePort?.close();
    await services.attempts.close();
    await node.close();
    // Closing the transports, not the sockets, is what lets clients try again.
    io.engine.close();
  });
  app.addHook('onClose', () => stopBackgroundJobs().then(() => database.close()));

  // Given `localhost`, Fastify starts a second HTTP server for IPv6, and Socket.IO would be missing from it.
  const host = settings.host.toLowerCase() === 'localhost' ? '127.0.0.1' : settings.host;
  try {
    await services.adminToken.settle(database.writer);
    await settleCookieKey(cookies, database.writer);
    await catalog.refresh();
    if (settings.gamesDir) await installFolder(settings.gamesDir, services, app.log);
    await arcade.refresh(database.reader);
    await moderation.refresh(database.reader);
    serveSockets(io, services, app.log);
    await addRoutes(app, services, about, fileURLToPath(new URL('web', build.folder)));
    await app.ready();
    await node.open();
    schedulers.push(
      new Scheduler(services.tournaments.store, services, app.log),
      new Scheduler(services.nights.store, services, app.log),
    );
    if (settings.linePort !== 'off' && catalog.lineGame)
      linePort = await openLinePort(host, settings.linePort, catalog.lineGame, services, app.log);
    about.linePort = linePort?.port ?? null;
    await app
      .listen({
        host,
        port: settings.port,
        listenTextResolver: (at) => `Listening at ${at}, with ${directory.open.length} rooms resumed`,
      })
      .catch((error: unknown) => {
        throw listenError(error, host, settings.port, '--port');
      });
  } catch (error) {
    await app.close();
    throw error instanceof StorageError ? database.explain(error) : error;
  }
  return {
    port: portOf(app.server),
    linePort: about.linePort,
    newAdminToken: services.adminToken.generated,
    needsSetup: !arcade.current.setupDone,
    close: () => app.close(),
  };
}
