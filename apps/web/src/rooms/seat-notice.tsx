import type { Room } from '@fairground/client';
import {
  Banner,
  BusyBanner,
  Button,
  ButtonLink,
  Dialog,
  freePlaces,
  isBusy,
  OneFieldForm,
  SignInHint,
  TournamentLink,
  useRoomState,
  useSelected,
  useStore,
} from '@fairground/view';
import type { ReactNode } from 'react';
import { usePlayer } from '../api/identity.ts';
import { signUp } from '../api/sign-in.ts';
import type { RoomSession } from './room-session.ts';

function SeatOffer({
  session,
  duplicate,
}: {
  session: RoomSession;
  duplicate: string | undefined;
}): ReactNode {
  return (
    <Dialog title="Take a seat" onClose={session.justWatch}>
      {duplicate !== undefined && (
        <p>
          <bdi>{duplicate}</bdi> is already in this room, from another tab or device. This tab can be a second
          player.
        </p>
      )}
      <OneFieldForm
        label={duplicate === undefined ? 'Your name' : 'Second player’s name'}
        action="Join"
        hint={<SignInHint />}
        submit={signUp}
      />
      <div className="row">
        {duplicate !== undefined && (
          <Button onClick={() => void session.takeSeat()}>Move my seat here</Button>
        )}
        <Button onClick={session.justWatch}>Just watch</Button>
      </div>
    </Dialog>
  );
}

export function SeatWait({ session }: { session: RoomSession }): ReactNode {
  return <BusyBanner outlook="You get a seat as soon as there is room." onCancel={session.stopWaiting} />;
}

/** A banner or a dialog about the viewer's seat: an offer, a loss or a wait. */
export function SeatNotice({ session, room }: { session: RoomSession; room: Room }): ReactNode {
  const { seated, asking, problem } = useStore(session.state);
  const state = useRoomState(room);
  const stall = useSelected(room.stalls, () => room.stall);
  const player = usePlayer();
  const seatButton = (label: string): ReactNode => (
    <Button variant="primary" onClick={() => void session.takeSeat()}>
      {label}
    </Button>
  );

  if (asking)
    return <SeatOffer session={session} duplicate={asking === 'duplicate' ? player?.name : undefined} />;
  if (room.closed) {
    return (
      <Banner text={problem?.message}>
        {state.tournament ? (
          <TournamentLink id={state.tournament.id} />
        ) : (
          <ButtonLink to="/">Back to the hall</ButtonLink>
        )}
      </Banner>
    );
  }
  if (isBusy(stall)) return <BusyBanner outlook="The game is saved, and goes on by itself." />;
  if (stall) return <Banner text="The server is having trouble. The game is saved, and goes on by itself." />;
  if (isBusy(problem)) return <SeatWait session={session} />;
  if (problem?.code === 'seat_taken_over')
    return <Banner text={problem.message}>{seatButton('Play here')}</Banner>;
  if (seated) {
    const queued = state.queue.some((seat) => seat.playerId === player?.id);
    return queued && <Banner text="You will play in the next match. Until then, enjoy the show." />;
  }
  const open = !state.inviteOnly && freePlaces(state) > 0 && problem?.code !== 'removed';
  const offer = state.lobby ? 'There is a free seat.' : 'There is a free seat in the next match.';
  if (!open && !problem) return null;
  return <Banner text={problem?.message ?? offer}>{open && seatButton('Take a seat')}</Banner>;
}
