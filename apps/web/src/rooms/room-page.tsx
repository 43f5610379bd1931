import type { Room } from '@fairground/client';
import { seatOf } from '@fairground/protocol';
import {
  BusyPage,
  Button,
  ButtonLink,
  Confirm,
  FirstPlayCard,
  GameFrame,
  isBusy,
  isTemporary,
  Loading,
  Message,
  RematchButton,
  useMedia,
  useRoomState,
  useStore,
  type GameView,
} from '@fairground/view';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { Navigate, useParams } from 'react-router';
import { usePlayer } from '../api/identity.ts';
import { isPlaying } from '../calls/is-playing.ts';
import { useMatchView } from '../installed/use-match-view.ts';
import { Pad } from '../party/pad.tsx';
import { useIsExplaining } from '../party/room-screen.tsx';
import { Explanation, PartyHint, Screen } from '../party/screen.tsx';
import { RewindableRoom } from '../replays/rewindable-room.tsx';
import ShareDialog from '../share/share-dialog.tsx';
import { LeaveDialog, TournamentLabel, TournamentLobby, TournamentNotice } from '../tournaments/room.tsx';
import { Deferred } from '../ui/deferred.tsx';
import { HallLink } from '../ui/not-found.tsx';
import { SpectatorCount } from '../ui/spectator-count.tsx';
import { leaveWarning } from './leave-warning.ts';
import { Lobby, StartButtons } from './lobby.tsx';
import { MatchEnding } from './match-ending.tsx';
import { Reactions } from './reactions/reactions.tsx';
import { RoomSession } from './room-session.ts';
import { SeatNotice } from './seat-notice.tsx';
import { PrivateRoom, SpectatingSwitch } from './spectating.tsx';
import { Summary } from './summary.tsx';
import { describeTerms } from './terms.ts';
import { useControls } from './use-controls.ts';
import { useLobbyHistory } from './use-lobby-history.ts';

const ROOMY_TITLE = '(width >= 64rem)';
/** Any narrower, and a fifth button leaves the game's title too little room. */
const FITS_FIVE_BUTTONS = '(width >= 28rem)';

function OpenRoom({
  session,
  room,
  gameView,
}: {
  session: RoomSession;
  room: Room;
  gameView: GameView;
}): ReactNode {
  const { seated } = useStore(session.state);
  const state = useRoomState(room);
  const playerId = usePlayer()?.id;
  const [sharing, setSharing] = useState(false);
  const seat = seated ? seatOf(state, playerId) : undefined;
  const [leavingMatchId, setLeavingMatchId] = useState<string>();
  const { departed, isAbandoned } = useLobbyHistory(state);
  const place = state.tournament;
  const warning = (): string | undefined => leaveWarning(gameView, room.snapshot, seat);
  const { controls, close } = useControls(session, room, gameView, seat, setLeavingMatchId);
  const stay = (): void => setLeavingMatchId(undefined);
  const isLeaving = seated && leavingMatchId === state.matchId;
  const canClose = seated && !(place && state.result);
  const isInPlay = seat !== undefined && !state.lobby && !state.result && !room.closed;
  useEffect(() => {
    isPlaying.set(isInPlay);
    return () => isPlaying.set(false);
  }, [isInPlay]);
  const reactions = !room.closed && <Reactions room={room} />;
  // A game can fill the window, so the reactions stand above it wherever they fit.
  const reactsFromTitle = useMedia(ROOMY_TITLE);
  const fitsBigScreen = useMedia(FITS_FIVE_BUTTONS) || !seated;
  const isExplaining = useIsExplaining(room);
  const leaveQuestion = isLeaving && !place && warning() && (
    <Confirm
      question="Leave this match?"
      warning={warning()}
      answer="Leave"
      send={session.close}
      onClose={stay}
    />
  );
  if (state.night)
    return <Navigate to={`/nights/${state.night.id}${seated ? '' : '?view=screen'}`} replace />;
  if (state.party && seated && room.isPad) {
    return (
      <Pad
        {...{ room, gameView, playerId, controls }}
        inLobby={
          playerId === state.creatorId ? (
            <StartButtons room={room} />
          ) : (
            <p className="soft">Waiting for the start.</p>
          )
        }
        afterMatch={<RematchButton source={room} controls={controls} />}
        tools={
          <>
            <Button variant="quiet" icon="eye" onClick={() => session.setPad(false)}>
              Full picture
            </Button>
            <Button variant="quiet" icon="close" onClick={close}>
              Leave
            </Button>
            {leaveQuestion}
          </>
        }
      />
    );
  }
  return (
    <GameFrame
      gameView={gameView}
      subtitle={
        <>
          {place && <TournamentLabel place={place} />}
          {gameView.describeRoom(state.options)} · {!seated && 'You are a spectator · '}
          {describeTerms(state)} ·{' '}
          {state.spectating ? <SpectatorCount count={state.spectators} /> : 'Spectating is off'}
        </>
      }
      aside={reactsFromTitle && reactions}
      tools={
        <>
          {state.party && state.spectating && fitsBigScreen && (
            <ButtonLink icon="tv" iconOnly="phone" to={`/tv?room=${room.id}`} target="_blank">
              Big screen
            </ButtonLink>
          )}
          {state.party && seated && (
            <Button icon="pad" iconOnly="phone" onClick={() => session.setPad(true)}>
              Pad only
            </Button>
          )}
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
      <SeatNotice session={session} room={room} />
      {place && (
        <TournamentNotice
          room={room}
          place={place}
          isPlayer={state.seats.some((each) => each.playerId === playerId)}
        />
      )}
      <RewindableRoom
        room={room}
        gameView={gameView}
        canRewind={!seated && !isAbandoned}
        extras={
          <>
            {!reactsFromTitle && reactions}
            {seated && playerId === state.creatorId && <SpectatingSwitch room={room} />}
          </>
        }
      >
        {isAbandoned && <p className="soft">The lobby was closed before a match began.</p>}
        {state.phase === 'over' && !isAbandoned && !gameView.ownEnding && (
          <MatchEnding source={room} controls={controls} />
        )}
        {state.lobby && place && <TournamentLobby room={room} />}
        {state.lobby && !place && (
          <Lobby room={room} playerId={seated ? playerId : undefined} departed={departed} />
        )}
        {isExplaining && (
          <Screen>
            <Explanation source={room} gameView={gameView} />
          </Screen>
        )}
        {!state.lobby && !isAbandoned && !isExplaining && (
          <Deferred>
            <gameView.RoomView source={room} controls={controls} />
          </Deferred>
        )}
      </RewindableRoom>
      {seated && !gameView.ownHelp && !state.party && <FirstPlayCard gameView={gameView} />}
      {state.party && seated && <PartyHint gameView={gameView} />}
      {isLeaving && place && <LeaveDialog room={room} place={place} onClose={stay} />}
      {leaveQuestion}
      {sharing && <ShareDialog roomId={room.id} onClose={() => setSharing(false)} />}
    </GameFrame>
  );
}

function NoRoom({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <Message sign="Closed" title={title} text={text}>
      <div className="row centered">
        <HallLink />
        <ButtonLink to="/go">Type a code</ButtonLink>
      </div>
    </Message>
  );
}

export default function RoomPage(): ReactNode {
  const { id = '' } = useParams();
  const playerId = usePlayer()?.id;
  const session = useMemo(() => new RoomSession(id, playerId), [id, playerId]);
  useEffect(() => {
    const begin = (): void => session.begin();
    begin();
    // An invite pasted into a tab that is already watching the room loads no new page.
    addEventListener('hashchange', begin);
    return () => {
      removeEventListener('hashchange', begin);
      session.end();
    };
  }, [session]);

  const { room, problem, closed, isPrivate } = useStore(session.state);
  const snapshot = closed?.snapshot ?? room?.snapshot;
  const gameView = useMatchView(snapshot);
  if (snapshot && gameView === undefined) return <Loading />;
  if (gameView === null)
    return <NoRoom title="No cabinet" text="This room’s game cannot be shown in a browser." />;
  if (gameView && closed) return <Summary gameView={gameView} {...closed} />;
  if (isPrivate) return <PrivateRoom session={session} />;
  if (gameView && room) return <OpenRoom session={session} room={room} gameView={gameView} />;
  if (!problem) return <Loading>Finding the room</Loading>;
  if (isBusy(problem)) return <BusyPage />;
  return (
    <NoRoom
      title={isTemporary(problem) ? 'Cannot reach the arcade' : 'Nobody is here'}
      text={problem.message}
    />
  );
}
