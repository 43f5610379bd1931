export { Backups } from './backup/backups.ts';
export { startServer, type RunningServer } from './server.ts';
export { FLAGS, parseSettings, type Settings } from './settings.ts';
export { StartupError } from './startup-error.ts';
