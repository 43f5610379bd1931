import type { GameView } from '@fairground/view';
import type { ReactNode } from 'react';
import { Monitor } from './monitor.tsx';
import { useWatchedRoom } from './spectator-pool.ts';

export default function Preview({ roomId, gameView }: { roomId: string; gameView: GameView }): ReactNode {
  const room = useWatchedRoom(roomId, 'preview');
  return room && <Monitor source={room} gameView={gameView} kind="thumbnail" />;
}
