export { Backups } from './features/backup/backups.ts';
export { readAdminToken } from './features/admin/read-token.ts';
export { startServer, type RunningServer } from './server.ts';
export { FLAGS, parseSettings, unknownVariables, type Settings } from './settings.ts';
export { StartupError } from './common/startup-error.ts';
