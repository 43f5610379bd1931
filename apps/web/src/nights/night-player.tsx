import type { Room } from '@fairground/client';
import { hasEnded, nightRoomOf, seatOf, type Night, type NightEntrant } from '@fairground/protocol';
import {
  accentOf,
  Button,
  ButtonLink,
  Confirm,
  HowToPlay,
  Loading,
  ordinal,
  Podium,
  TimerBar,
  useRoomState,
  useSnapshot,
  useStore,
  type GameView,
} from '@fairground/view';
import { useMemo, useState, type ReactNode } from 'react';
import { findView } from '../api/catalog.ts';
import { controlsOf } from '../party/controls.ts';
import { hasTouchScreen, padChoice } from '../party/pad-choice.ts';
import { Figure, Pad, PadMessage, PadPage } from '../party/pad.tsx';
import { Explanation, PartyHint, Screen } from '../party/screen.tsx';
import { Deferred } from '../ui/deferred.tsx';
import { HostControls } from './host-controls.tsx';
import styles from './night.module.css';
import { NightRecord } from './night-record.tsx';
import { Progress } from './progress.tsx';
import { RoundClock } from './round-clock.tsx';
import { Standings } from './standings.tsx';
import { hasNextRound, labelOfRound, nights, titleOfRound } from './use-night.ts';
import { useSeat } from './use-seat.ts';
import { WhatFollows } from './what-follows.tsx';

const STANDINGS_SHOWN = 5;

interface PlayerProps {
  night: Night;
  entrant: NightEntrant;
  isHost: boolean;
}

/** For an entrant who has no seat in the round in hand. */
function withoutSeat(night: Night): string {
  return hasNextRound(night) ? 'You play in the next round' : 'This is the last round';
}

function OwnRules({ room, gameView }: { room: Room; gameView: GameView }): ReactNode {
  const { timer } = useSnapshot(room);
  return (
    <>
      <h2>{gameView.title}</h2>
      {timer && <TimerBar timer={timer} label="Time until the start" />}
      <HowToPlay gameView={gameView} />
    </>
  );
}

interface SeatedProps extends PlayerProps {
  room: Room;
  gameView: GameView;
  isPad: boolean;
  tools: ReactNode;
  onLeave: () => void;
}

function Seated({ night, entrant, room, gameView, isPad, tools, onLeave }: SeatedProps): ReactNode {
  const state = useRoomState(room);
  const { playerId } = entrant;
  const seat = seatOf(state, playerId);
  const controls = useMemo(() => controlsOf(room, seat, onLeave), [room, seat, onLeave]);
  if (state.party && isPad)
    return <Pad {...{ room, gameView, playerId, controls, tools }} withoutSeat={withoutSeat(night)} />;
  return (
    <PadPage
      player={entrant}
      figures={<Figure label="Night">{entrant.points}</Figure>}
      tools={tools}
      size="wide"
      status={!state.party && <RoundClock room={room} />}
    >
      <div className={`stack ${styles.match}`} style={accentOf(gameView)}>
        {state.lobby && !state.party && <OwnRules room={room} gameView={gameView} />}
        {state.lobby && state.party && (
          <Screen>
            <Explanation source={room} gameView={gameView} label={labelOfRound(night, night.round)} />
          </Screen>
        )}
        {!state.lobby && !controls && <p role="status">There was no seat for you. {withoutSeat(night)}.</p>}
        {!state.lobby && <Deferred>{<gameView.RoomView source={room} controls={controls} />}</Deferred>}
        {state.party && <PartyHint gameView={gameView} />}
      </div>
    </PadPage>
  );
}

function Playing({
  roomId,
  onLeave,
  ...props
}: PlayerProps & { roomId: string; onLeave: () => void }): ReactNode {
  const { night, entrant, isHost } = props;
  const choice = useStore(padChoice);
  const isPad = choice?.id === night.id ? choice.isPad : hasTouchScreen();
  const { room, problem, takeBack } = useSeat(roomId, isPad);
  const round = night.rounds[night.round - 1];
  const gameView = findView(round?.game);
  const tools = (
    <>
      {round?.party && (
        <Button
          variant="quiet"
          icon={isPad ? 'eye' : 'pad'}
          onClick={() => padChoice.set({ id: night.id, isPad: !isPad })}
        >
          {isPad ? 'Full picture' : 'Pad only'}
        </Button>
      )}
      {isHost && <HostControls night={night} isBrief />}
    </>
  );
  if (room && gameView && !problem)
    return <Seated {...props} {...{ room, gameView, isPad, tools, onLeave }} />;
  return (
    <PadPage player={entrant} tools={tools}>
      {!problem && <Loading>Taking your seat</Loading>}
      {problem?.code === 'seat_taken_over' && (
        <PadMessage title="You are playing somewhere else">
          <Button variant="primary" onClick={takeBack}>
            Play here
          </Button>
        </PadMessage>
      )}
      {problem && problem.code !== 'seat_taken_over' && <PadMessage title={withoutSeat(night)} />}
    </PadPage>
  );
}

function headline(night: Night, { playerId, rank }: NightEntrant): string {
  const { status, rounds, round, betweenRounds, winners } = night;
  const current = rounds[round - 1];
  if (status === 'cancelled') return 'It was called off';
  if (winners.includes(playerId)) return 'You won the night!';
  if (status === 'finished') return rank === null ? 'Thank you for coming' : `You finished ${ordinal(rank)}`;
  if (!current) return 'You are in!';
  const { place } = current.results.find((result) => result.playerId === playerId) ?? {};
  if (betweenRounds && place) return `You came ${ordinal(place)}`;
  if (betweenRounds) return hasNextRound(night) ? 'Get ready' : 'That was the last round';
  const isInRound = current.matches.some(({ players }) => players.includes(playerId));
  return isInRound ? titleOfRound(current) : withoutSeat(night);
}

function Waiting({ night, entrant, isHost, onLeave }: PlayerProps & { onLeave: () => void }): ReactNode {
  const { rank, points, playerId } = entrant;
  const isOver = hasEnded(night);
  return (
    <PadPage
      player={entrant}
      figures={
        rank !== null && (
          <>
            <Figure label="Points">{points}</Figure>
            <Figure label="Rank">{ordinal(rank)}</Figure>
          </>
        )
      }
      tools={
        <>
          <ButtonLink variant="quiet" icon="tv" to={`/nights/${night.id}?view=screen`}>
            Big screen
          </ButtonLink>
          {isOver ? (
            <ButtonLink variant="quiet" to="/">
              To the hall
            </ButtonLink>
          ) : (
            <Button variant="quiet" icon="close" onClick={onLeave}>
              Leave
            </Button>
          )}
        </>
      }
    >
      <PadMessage title={headline(night, entrant)}>
        {night.status === 'open' && <p>Look for your name on the big screen, and keep this page open.</p>}
        {night.winners.length > 0 && (
          <div className={styles.smallPodium}>
            <Podium players={night.entrants} />
          </div>
        )}
        {night.round > 0 && (
          <Standings night={night} top={isOver ? Infinity : STANDINGS_SHOWN} ownId={playerId} />
        )}
        {night.betweenRounds && (
          <p>
            <WhatFollows night={night} />
          </p>
        )}
        {isHost && (
          <div className="row">
            <HostControls night={night} />
          </div>
        )}
        {(isHost || !night.betweenRounds) && <Progress night={night} isHost={isHost} />}
        {isOver && <NightRecord night={night} />}
      </PadMessage>
    </PadPage>
  );
}

/** A game night on an entrant's own device. Each round comes to it. */
export function NightPlayer(props: PlayerProps): ReactNode {
  const { night, entrant } = props;
  const [isLeaving, setLeaving] = useState(false);
  const [onLeave] = useState(() => () => setLeaving(true));
  const roomId = nightRoomOf(night, entrant.playerId);
  return (
    <main>
      <title>{`${night.title} · Fairground`}</title>
      <h1 className="visually-hidden">{night.title}</h1>
      {roomId ? (
        <Playing key={roomId} {...props} {...{ roomId, onLeave }} />
      ) : (
        <Waiting {...props} onLeave={onLeave} />
      )}
      {isLeaving && (
        <Confirm
          question="Leave the night?"
          warning="You keep your points, and can come back."
          answer="Leave"
          send={() => nights().withdraw(night.id)}
          onClose={() => setLeaving(false)}
        />
      )}
    </main>
  );
}
