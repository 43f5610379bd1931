import type { Player } from '@fairground/protocol';
import type { EventEmitter } from 'node:events';
import type { Calendar } from './calendar.ts';
import type { Clock } from './clock.ts';
import type { Rates } from './rates.ts';
import type { Directory } from './rooms/directory.ts';
import type { Settings } from './settings.ts';
import type { Players } from './storage/players.ts';
import type { Scenes } from './storage/scenes.ts';
import type { Database } from './storage/tables.ts';

/** What the three ways in (HTTP, Socket.IO and the line port) share. */
export interface Services {
  settings: Settings;
  clock: Clock;
  calendar: Calendar;
  database: Database;
  players: Players;
  scenes: Scenes;
  directory: Directory;
  rates: Rates;
  /** Carries changes that are made over HTTP to open sockets. */
  news: EventEmitter<{ renamed: [Player]; signedOut: [token: string] }>;
}
