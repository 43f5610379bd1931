// The page's link with `fairground game dev`.
import {
  devBuildSchema,
  devUpdateSchema,
  Listeners,
  refusalSchema,
  refuseLocally,
  type DevBuild,
  type DevCommand,
  type DevUpdate,
  type Reply,
  type Snapshot,
} from '@fairground/protocol';
import { createStore, type SnapshotSource } from '@fairground/view';
import { io } from 'socket.io-client';

const ANSWER_MS = 5000;

type Source = SnapshotSource & { snapshot: Snapshot; snapshots: Listeners<Snapshot> };

export const isConnected = createStore(true);
export const build = createStore<DevBuild | undefined>(undefined);
export const latest = createStore<DevUpdate | undefined>(undefined);
/** One for each seat, and then the spectator's. Snapshots only move forward, so a step back replaces them all. */
export const sources = createStore<{ run: number; all: Source[] }>({ run: -1, all: [] });

const socket = io({ transports: ['websocket'] });

export async function send(command: DevCommand): Promise<Reply> {
  const answer: unknown = await socket
    .timeout(ANSWER_MS)
    .emitWithAck('command', command)
    .catch(() => refuseLocally('offline'));
  return refusalSchema.safeParse(answer).data ?? { ok: true };
}

function show({ run, snapshot, privateViews }: NonNullable<DevUpdate['match']>): void {
  const known = sources.get();
  const before = known.all[0]?.snapshot.stage;
  // A view may keep what it has drawn for as long as the stage is the same object.
  const stage = JSON.stringify(before) === JSON.stringify(snapshot.stage) ? before : snapshot.stage;
  const snapshots = [...privateViews, {}].map(({ value }) => ({ ...snapshot, stage, private: value }));
  if (run !== known.run)
    return sources.set({ run, all: snapshots.map((own) => ({ snapshot: own, snapshots: new Listeners() })) });
  known.all.forEach((source, index) => {
    source.snapshot = snapshots[index] ?? source.snapshot;
    source.snapshots.emit(source.snapshot);
  });
}

socket.on('connect', () => {
  isConnected.set(true);
  sources.set({ run: -1, all: [] });
});
socket.on('disconnect', () => isConnected.set(false));
socket.on('build', (payload: unknown) => build.set(devBuildSchema.parse(payload)));
socket.on('update', (payload: unknown) => {
  const update = devUpdateSchema.parse(payload);
  if (update.match) show(update.match);
  latest.set(update);
});
