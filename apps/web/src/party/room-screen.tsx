import type { Room } from '@fairground/client';
import { counted } from '@fairground/protocol';
import { membersOf, useRoomState, useSelected, type GameView, type SnapshotSource } from '@fairground/view';
import type { ReactNode } from 'react';
import { Deferred } from '../ui/deferred.tsx';
import { Explanation, Gathering } from './screen.tsx';

/** Whether a party match, or a night's round, is being explained. */
export function useIsExplaining(source: SnapshotSource): boolean {
  return useSelected(source.snapshots, () => {
    const { lobby, night, party, timer } = source.snapshot;
    return night ? lobby : party === true && timer?.kind === 'show-up';
  });
}

function PartyLobby({ room, gameView }: { room: Room; gameView: GameView }): ReactNode {
  const state = useRoomState(room);
  const players = membersOf(state).map((member) => ({ ...member, bot: member.kind === 'bot' }));
  return (
    <Gathering
      title={gameView.party?.title ?? gameView.title}
      players={players}
      path={`rooms/${room.id}#${room.invite ? `invite=${room.invite}` : 'join'}&pad`}
      code={state.inviteOnly ? undefined : room.id}
    >
      {counted(players.length, 'player')}, and room for {state.capacity - players.length} more
    </Gathering>
  );
}

/** What goes in a `Screen` for one room: its lobby, its explanation, and then its match. */
export function RoomScreen({
  room,
  gameView,
  label,
}: {
  room: Room;
  gameView: GameView;
  label?: string;
}): ReactNode {
  const { lobby } = useRoomState(room);
  if (useIsExplaining(room)) return <Explanation source={room} gameView={gameView} label={label} />;
  if (lobby) return <PartyLobby room={room} gameView={gameView} />;
  return (
    <Deferred>
      <gameView.RoomView source={room} controls={undefined} />
    </Deferred>
  );
}
