import type { Enforcer } from './admin/enforcer.ts';
import type { Rulings } from './admin/rulings.ts';
import type { AdminToken } from './admin/token.ts';
import type { Calendar } from './calendar.ts';
import type { Clock } from './clock.ts';
import type { Membership } from './cluster/membership.ts';
import type { Door } from './door.ts';
import type { Metrics } from './metrics.ts';
import type { News } from './news.ts';
import type { Passes } from './passes.ts';
import type { Rates } from './rates.ts';
import type { Directory } from './rooms/directory.ts';
import type { Switchboard } from './rooms/switchboard.ts';
import type { Settings } from './settings.ts';
import type { Players } from './storage/players.ts';
import type { Scenes } from './storage/scenes.ts';
import type { Database } from './storage/tables.ts';
import type { Tournaments } from './storage/tournaments.ts';

/** What the three ways in (HTTP, Socket.IO and the line port) share. */
export interface Services {
  settings: Settings;
  clock: Clock;
  calendar: Calendar;
  database: Database;
  players: Players;
  scenes: Scenes;
  tournaments: Tournaments;
  /** This node's rooms. */
  directory: Directory;
  switchboard: Switchboard;
  rates: Rates;
  passes: Passes;
  door: Door;
  adminToken: AdminToken;
  rulings: Rulings;
  enforcer: Enforcer;
  news: News;
  metrics: Metrics;
  membership: Membership;
  /** Aborted once the server has begun to stop. */
  stopping: AbortSignal;
}
