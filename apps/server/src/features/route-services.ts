import type { LiveCatalog } from './catalog/live-catalog.ts';
import type { Calendar } from '../common/calendar.ts';
import type { Clock } from '../common/clock.ts';
import type { Cookies } from '../common/http/cookies.ts';
import type { EventBus } from '../common/event-bus.ts';
import type { MemoryBudgets } from '../common/memory.ts';
import type { WorkQueue } from '../common/queues/work-queue.ts';
import type { Database } from '../db/tables.ts';
import type { ModerationCache } from './players/moderation-cache.ts';
import type { Players } from './players/players.ts';
import type { LiveSettings } from './settings/live-settings.ts';

/** What any feature's routes may use. */
export interface RouteServices {
  catalog: LiveCatalog;
  clock: Clock;
  calendar: Calendar;
  database: Database;
  events: EventBus;
  players: Players;
  moderation: ModerationCache;
  /** What the host can change while the arcade runs. */
  arcade: LiveSettings;
  cookies: Cookies;
  work: WorkQueue;
  memory: MemoryBudgets;
}
