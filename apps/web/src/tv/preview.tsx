import type { ReactNode } from 'react';
import type { Cabinet } from '../games/cabinet.ts';
import { useWatchedRoom } from './aerial.ts';
import { Monitor } from './monitor.tsx';

export default function Preview({ roomId, cabinet }: { roomId: string; cabinet: Cabinet }): ReactNode {
  const room = useWatchedRoom(roomId, 'preview');
  return room && <Monitor room={room} cabinet={cabinet} kind="thumbnail" />;
}
