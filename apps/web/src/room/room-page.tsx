import type { Room } from '@fairground/client';
import { seatOf } from '@fairground/protocol';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { useStore } from '../arcade/store.ts';
import type { Cabinet } from '../games/cabinet.ts';
import { findCabinet } from '../games/index.ts';
import { CabinetFrame } from '../play/cabinet-frame.tsx';
import { FirstPlayCard } from '../play/how-to-play.tsx';
import { usePlayer } from '../player/identity.ts';
import { Reactions } from '../reactions/reactions.tsx';
import { RoomTheatre } from '../replay/room-theatre.tsx';
import ShareDialog from '../share/share-dialog.tsx';
import { Billing, Corners, LeaveDialog, Steward } from '../tournaments/room.tsx';
import { Button, ButtonLink } from '../ui/button.tsx';
import { Deferred } from '../ui/deferred.tsx';
import { Loading, Message } from '../ui/message.tsx';
import { useMedia } from '../ui/use-media.ts';
import { MatchEnding } from './ending.tsx';
import { Lobby } from './lobby.tsx';
import { SeatNotice } from './seat-notice.tsx';
import { PrivateRoom, SpectatingSwitch } from './spectating.tsx';
import { SpectatorCount } from './spectator-count.tsx';
import { Summary } from './summary.tsx';
import { useRoomState } from './use-snapshot.ts';
import { Visit } from './visit.ts';

const ROOMY_TITLE = '(width >= 64rem)';

function OpenRoom({ visit, room, cabinet }: { visit: Visit; room: Room; cabinet: Cabinet }): ReactNode {
  const { seated } = useStore(visit.state);
  const state = useRoomState(room);
  const playerId = usePlayer()?.id;
  const [sharing, setSharing] = useState(false);
  const seat = seated ? seatOf(state, playerId) : undefined;
  const [leaving, setLeaving] = useState(false);
  const place = state.tournament;
  // Leaving a tournament's match forfeits it, so a slip of the finger must not do it.
  const close = (): void => (place ? setLeaving(true) : void visit.close());
  const canClose = seated && !(place && state.result);
  const reactions = !room.closed && <Reactions room={room} />;
  // A player's game takes the whole height of the window, and a spectator's strip stays on screen by itself.
  const reactsFromTitle = useMedia(ROOMY_TITLE) && seated;
  return (
    <CabinetFrame
      cabinet={cabinet}
      subtitle={
        <>
          {place && <Billing place={place} />}
          {cabinet.describeRoom(state.options)} · {!seated && 'You are a spectator · '}
          {state.spectating ? <SpectatorCount count={state.spectators} /> : 'Spectating is off'}
        </>
      }
      aside={reactsFromTitle && reactions}
      tools={
        <>
          {state.spectating && (
            <Button icon="qr" iconOnly="phone" onClick={() => setSharing(true)}>
              Share
            </Button>
          )}
          {canClose && (
            <Button icon="close" iconOnly="phone" onClick={close}>
              {place ? 'Leave' : 'Close'}
            </Button>
          )}
        </>
      }
    >
      <SeatNotice visit={visit} room={room} />
      {place && (
        <Steward
          room={room}
          place={place}
          isPlayer={state.seats.some((each) => each.playerId === playerId)}
        />
      )}
      <RoomTheatre
        room={room}
        cabinet={cabinet}
        canRewind={!seated}
        extras={
          <>
            {!reactsFromTitle && reactions}
            {seated && playerId === state.creatorId && <SpectatingSwitch room={room} />}
          </>
        }
      >
        {state.phase === 'over' && !cabinet.ownEnding && <MatchEnding room={room} seat={seat} />}
        {state.lobby && place && <Corners room={room} />}
        {state.lobby && !place && <Lobby room={room} playerId={seated ? playerId : undefined} />}
        {!state.lobby && (
          <Deferred>
            <cabinet.RoomView room={room} seat={seat} onClose={close} />
          </Deferred>
        )}
      </RoomTheatre>
      {seated && !cabinet.ownHelp && <FirstPlayCard cabinet={cabinet} />}
      {leaving && place && <LeaveDialog room={room} place={place} onClose={() => setLeaving(false)} />}
      {sharing && <ShareDialog roomId={room.id} onClose={() => setSharing(false)} />}
    </CabinetFrame>
  );
}

function NoRoom({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <Message sign="Closed" title={title} text={text}>
      <ButtonLink to="/" variant="primary">
        Back to the hall
      </ButtonLink>
    </Message>
  );
}

export default function RoomPage(): ReactNode {
  const { id = '' } = useParams();
  const playerId = usePlayer()?.id;
  const visit = useMemo(() => new Visit(id, playerId), [id, playerId]);
  useEffect(() => {
    const begin = (): void => visit.begin();
    begin();
    // An invite pasted into a tab that is already watching the room loads no new page.
    addEventListener('hashchange', begin);
    return () => {
      removeEventListener('hashchange', begin);
      visit.end();
    };
  }, [visit]);

  const { room, problem, closed, barred } = useStore(visit.state);
  if (barred && !closed) return <PrivateRoom visit={visit} />;
  if (!room) {
    if (!problem) return <Loading>Finding the room</Loading>;
    const title = problem.code === 'offline' ? 'Cannot reach the arcade' : 'Nobody is here';
    return <NoRoom title={title} text={problem.message} />;
  }
  const cabinet = findCabinet(room.snapshot.game);
  if (!cabinet) return <NoRoom title="No cabinet" text="This room’s game cannot be shown in a browser." />;
  if (closed) return <Summary cabinet={cabinet} {...closed} unheard={problem?.code === 'offline'} />;
  return <OpenRoom visit={visit} room={room} cabinet={cabinet} />;
}
