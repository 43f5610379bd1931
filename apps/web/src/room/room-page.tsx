import type { Room } from '@fairground/client';
import { seatOf } from '@fairground/protocol';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { isPassing } from '../arcade/retry.ts';
import { useStore } from '../arcade/store.ts';
import { isPlaying } from '../calls/is-playing.ts';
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
import { Confirm } from '../ui/confirm.tsx';
import { Deferred } from '../ui/deferred.tsx';
import { Loading, Message } from '../ui/message.tsx';
import { useMedia } from '../ui/use-media.ts';
import { MatchEnding } from './ending.tsx';
import { leaveWarning } from './leave-warning.ts';
import { Lobby } from './lobby.tsx';
import { SeatNotice } from './seat-notice.tsx';
import { PrivateRoom, SpectatingSwitch } from './spectating.tsx';
import { SpectatorCount } from './spectator-count.tsx';
import { Summary } from './summary.tsx';
import { describeTerms } from './terms.ts';
import { useLobbyHistory } from './use-lobby-history.ts';
import { useRoomState } from './use-snapshot.ts';
import { Visit } from './visit.ts';

const ROOMY_TITLE = '(width >= 64rem)';

function OpenRoom({ visit, room, cabinet }: { visit: Visit; room: Room; cabinet: Cabinet }): ReactNode {
  const { seated } = useStore(visit.state);
  const state = useRoomState(room);
  const playerId = usePlayer()?.id;
  const [sharing, setSharing] = useState(false);
  const seat = seated ? seatOf(state, playerId) : undefined;
  const [leavingMatchId, setLeavingMatchId] = useState<string>();
  const { departed, isAbandoned } = useLobbyHistory(state);
  const place = state.tournament;
  const warning = (): string | undefined => leaveWarning(cabinet, room.snapshot, seat);
  const close = (): void => (place || warning() ? setLeavingMatchId(state.matchId) : void visit.close());
  const stay = (): void => setLeavingMatchId(undefined);
  const isLeaving = seated && leavingMatchId === state.matchId;
  const canClose = seated && !(place && state.result);
  const isInPlay = seat !== undefined && !state.lobby && !state.result && !room.closed;
  useEffect(() => {
    isPlaying.set(isInPlay);
    return () => isPlaying.set(false);
  }, [isInPlay]);
  const reactions = !room.closed && <Reactions room={room} />;
  // A player's game takes the whole height of the window, and a spectator's leaves room for its strip.
  const reactsFromTitle = useMedia(ROOMY_TITLE) && seated;
  return (
    <CabinetFrame
      cabinet={cabinet}
      subtitle={
        <>
          {place && <Billing place={place} />}
          {cabinet.describeRoom(state.options)} · {!seated && 'You are a spectator · '}
          {describeTerms(state)} ·{' '}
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
        canRewind={!seated && !isAbandoned}
        extras={
          <>
            {!reactsFromTitle && reactions}
            {seated && playerId === state.creatorId && <SpectatingSwitch room={room} />}
          </>
        }
      >
        {isAbandoned && <p className="soft">The lobby was closed before a match began.</p>}
        {state.phase === 'over' && !isAbandoned && !cabinet.ownEnding && (
          <MatchEnding room={room} seat={seat} />
        )}
        {state.lobby && place && <Corners room={room} />}
        {state.lobby && !place && (
          <Lobby room={room} playerId={seated ? playerId : undefined} departed={departed} />
        )}
        {!state.lobby && !isAbandoned && (
          <Deferred>
            <cabinet.RoomView room={room} seat={seat} onClose={close} />
          </Deferred>
        )}
      </RoomTheatre>
      {seated && !cabinet.ownHelp && <FirstPlayCard cabinet={cabinet} />}
      {isLeaving && place && <LeaveDialog room={room} place={place} onClose={stay} />}
      {isLeaving && !place && warning() && (
        <Confirm
          question="Leave this match?"
          warning={warning()}
          answer="Leave"
          send={visit.close}
          onClose={stay}
        />
      )}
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
  const snapshot = closed?.snapshot ?? room?.snapshot;
  const cabinet = findCabinet(snapshot?.game);
  if (snapshot && !cabinet)
    return <NoRoom title="No cabinet" text="This room’s game cannot be shown in a browser." />;
  if (cabinet && closed) return <Summary cabinet={cabinet} {...closed} />;
  if (barred) return <PrivateRoom visit={visit} />;
  if (cabinet && room) return <OpenRoom visit={visit} room={room} cabinet={cabinet} />;
  if (!problem) return <Loading>Finding the room</Loading>;
  return (
    <NoRoom
      title={isPassing(problem) ? 'Cannot reach the arcade' : 'Nobody is here'}
      text={problem.message}
    />
  );
}
