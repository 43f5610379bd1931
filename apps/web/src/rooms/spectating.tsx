import type { Room } from '@fairground/client';
import {
  Button,
  Confirm,
  describeError,
  ErrorText,
  isBusy,
  Message,
  OneFieldForm,
  SignInHint,
  Switch,
  toast,
  useRoomState,
  useStore,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { signUp } from '../api/sign-in.ts';
import { HallLink } from '../ui/not-found.tsx';
import type { RoomSession } from './room-session.ts';
import { SeatWait } from './seat-notice.tsx';

/** For the room's creator. */
export function SpectatingSwitch({ room }: { room: Room }): ReactNode {
  const { spectating, counts, lobby, result, seats } = useRoomState(room);
  const [isAsking, setAsking] = useState(false);
  const isScoreAtStake =
    counts && !lobby && !result && seats.filter(({ kind }) => kind !== 'house').length === 1;
  const change = async (on: boolean): Promise<void> => {
    if (!on && isScoreAtStake) return setAsking(true);
    const reply = await room.setSpectating(on);
    if (!reply.ok) toast(describeError(reply.error));
  };
  return (
    <>
      <Switch label="Allow spectators" checked={spectating} onChange={(on) => void change(on)} />
      {isAsking && (
        <Confirm
          question="Turn spectating off?"
          warning="This game will not count for the scores, and its replay stays private, even if you turn it on again."
          answer="Turn it off"
          send={() => room.setSpectating(false)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

/** All that somebody without a seat sees of a room with spectating off. They can still ask for one. */
export function PrivateRoom({ session }: { session: RoomSession }): ReactNode {
  const { asking, problem } = useStore(session.state);
  if (asking) {
    return (
      <Message sign="Private" title="Take a seat" text="Only its players can see this room.">
        <div style={{ textAlign: 'left' }}>
          <OneFieldForm label="Your name" hint={<SignInHint />} action="Join" submit={signUp} />
        </div>
      </Message>
    );
  }
  return (
    <Message
      sign="Private"
      title="Spectating is off"
      text="The players are keeping this room to themselves. This page opens if they change their minds. If the room has a free seat, you can still play."
    >
      <div className="row centered">
        <HallLink />
        <Button onClick={() => void session.takeSeat()}>Ask for a seat</Button>
      </div>
      {isBusy(problem) ? (
        <SeatWait session={session} />
      ) : (
        <ErrorText>{problem?.code !== 'spectating_off' && problem?.message}</ErrorText>
      )}
    </Message>
  );
}
