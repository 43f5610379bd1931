import type { Enforcer } from '../features/admin/enforcer.ts';
import type { RouteServices } from '../features/route-services.ts';
import type { AdminToken } from './access/admin-token.ts';
import type { Membership } from '../cluster/membership.ts';
import type { JoinCodeGuard } from './access/join-code-guard.ts';
import type { Metrics } from '../common/metrics.ts';
import type { Passes } from '../common/http/passes.ts';
import type { Rates } from '../common/rates.ts';
import type { Directory } from '../rooms/directory.ts';
import type { RoomRouter } from '../rooms/router.ts';
import type { Settings } from '../settings.ts';
import type { DailyBackups } from '../features/backup/daily-backups.ts';
import type { PackageChecker } from '../features/games/package-checker.ts';
import type { Logins } from '../features/logins/logins.ts';
import type { Scenes } from '../features/scenes/scenes.ts';
import type { Attempts } from '../features/challenges/attempts.ts';
import type { Challenges } from '../features/challenges/state.ts';
import type { Nights } from '../features/nights/kind.ts';
import type { Tournaments } from '../features/tournaments/kind.ts';
import type { Connections } from './connections.ts';
import type { Unsent } from './unsent.ts';

/** What the three transports (HTTP, Socket.IO and the line port) share. */
export interface Services extends RouteServices {
  settings: Settings;
  scenes: Scenes;
  tournaments: Tournaments;
  nights: Nights;
  challenges: Challenges;
  attempts: Attempts;
  /** This node's rooms. */
  directory: Directory;
  router: RoomRouter;
  rates: Rates;
  connections: Connections;
  unsent: Unsent;
  passes: Passes;
  logins: Logins;
  backups: DailyBackups;
  joinCodeGuard: JoinCodeGuard;
  adminToken: AdminToken;
  enforcer: Enforcer;
  checker: PackageChecker;
  metrics: Metrics;
  membership: Membership;
  /** Aborted once the server has begun to stop. */
  stopping: AbortSignal;
}
