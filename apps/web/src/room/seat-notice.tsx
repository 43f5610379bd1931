import type { Room } from '@fairground/client';
import type { ReactNode } from 'react';
import { useStore } from '../arcade/store.ts';
import { signUp, usePlayer } from '../player/identity.ts';
import { Button, ButtonLink } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Banner } from '../ui/message.tsx';
import { OneFieldForm } from '../ui/one-field-form.tsx';
import { TournamentLink } from './ending.tsx';
import { freePlaces } from './seating.ts';
import { useRoomState, useStall } from './use-snapshot.ts';
import type { Visit } from './visit.ts';

function SeatOffer({ visit, twin }: { visit: Visit; twin: string | undefined }): ReactNode {
  return (
    <Dialog title="Take a seat" onClose={visit.justWatch}>
      {twin !== undefined && (
        <p>
          <bdi>{twin}</bdi> is already in this room, from another tab or device. This tab can be a second
          player.
        </p>
      )}
      <OneFieldForm
        label={twin === undefined ? 'Your name' : 'Second player’s name'}
        action="Join"
        submit={signUp}
      />
      <div className="row">
        {twin !== undefined && <Button onClick={() => void visit.takeSeat()}>Move my seat here</Button>}
        <Button onClick={visit.justWatch}>Just watch</Button>
      </div>
    </Dialog>
  );
}

/** Where the viewer stands in the room, whenever there is something to say or to offer. */
export function SeatNotice({ visit, room }: { visit: Visit; room: Room }): ReactNode {
  const { seated, asking, problem } = useStore(visit.state);
  const state = useRoomState(room);
  const stall = useStall(room);
  const player = usePlayer();
  const seatButton = (label: string): ReactNode => (
    <Button variant="primary" onClick={() => void visit.takeSeat()}>
      {label}
    </Button>
  );

  if (asking) return <SeatOffer visit={visit} twin={asking === 'twin' ? player?.name : undefined} />;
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
  if (stall) return <Banner text="The server is having trouble. The game is saved, and goes on by itself." />;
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
