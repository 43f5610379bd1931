export { Api, joinCodeHeader, type Answer } from './api.ts';
export { Connection } from './connection.ts';
export type { ConnectOptions, Status } from './link.ts';
export { Room, type RoomLink } from './room.ts';
export { parseServerUrl } from './server-url.ts';
export { openReplay, Replay, type Moment } from './replay.ts';
export { Playback, PlaybackBase, type PlaybackState } from './playback.ts';
export { followTournament, type LiveTournament, type ReadyMatch } from './live-tournament.ts';
export { sheetPath, Tournaments } from './tournaments.ts';
