export { Api } from './api.ts';
export { Connection } from './connection.ts';
export type { ConnectOptions, Status } from './link.ts';
export type { Room } from './room.ts';
export { parseServerUrl } from './server-url.ts';
export type { DrawAudit } from './vending-audit.ts';
export { VendingWitness } from './vending-witness.ts';
export { Replay, type Moment } from './replay.ts';
export { Playback, Take, type PlaybackState } from './playback.ts';
