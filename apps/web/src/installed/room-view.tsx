import {
  packageViewSchema,
  publishedPackageSchema,
  type Manifest,
  type PackageView,
  type Reply,
} from '@fairground/protocol';
import { ErrorBanner, Loading, useReply, useRoomState, type RoomViewProps } from '@fairground/view';
import type { ReactNode } from 'react';
import { api } from '../api/identity.ts';
import { FramedRoom } from './framed-room.tsx';

type Loaded = Reply<{ info: Manifest; code: PackageView }>;

/** By hash, so they never change. A hall full of thumbnails shares them. */
const packages = new Map<string, Promise<Loaded>>();

async function fetchPackage(hash: string): Promise<Loaded> {
  const [about, view] = await Promise.all([
    api().request('GET', `packages/${hash}`, publishedPackageSchema),
    api().request('GET', `packages/${hash}/view`, packageViewSchema),
  ]);
  if (!about.ok || !view.ok) packages.delete(hash);
  if (!about.ok) return about;
  return view.ok ? { ok: true, info: about.value.manifest, code: view.value } : view;
}

function loadPackage(hash: string): Promise<Loaded> {
  const loading = packages.get(hash) ?? fetchPackage(hash);
  packages.set(hash, loading);
  return loading;
}

/** Each match is shown by the view of the package that it is played with. */
export default function InstalledRoomView(props: RoomViewProps): ReactNode {
  const hash = useRoomState(props.source).package ?? '';
  const loaded = useReply(hash, () => loadPackage(hash));
  if (!loaded) return <Loading />;
  if (!loaded.ok) return <ErrorBanner error={loaded.error} />;
  return <FramedRoom key={hash} {...props} info={loaded.info} code={loaded.code} />;
}
