export { Backups } from './backup/backups.ts';
export { readAdminToken } from './admin/read-token.ts';
export { startServer, type RunningServer } from './server.ts';
export { FLAGS, parseSettings, type Settings } from './settings.ts';
export { StartupError } from './startup-error.ts';
