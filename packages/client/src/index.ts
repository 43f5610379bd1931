export { Api } from './api.ts';
export { Connection } from './connection.ts';
export type { ConnectOptions, Status } from './link.ts';
export type { Room } from './room.ts';
export { parseServerUrl } from './server-url.ts';
