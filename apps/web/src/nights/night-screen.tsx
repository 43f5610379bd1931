import { counted, type Night, type NightRound } from '@fairground/protocol';
import { accentOf, Loading, Podium, useRoomState, useTimeout, type GameView } from '@fairground/view';
import type { Room } from '@fairground/client';
import { useState, type ReactNode } from 'react';
import { findView } from '../api/catalog.ts';
import { RoomScreen } from '../party/room-screen.tsx';
import { ScreenPage } from '../party/screen-page.tsx';
import { Gathering, JoinCard } from '../party/screen.tsx';
import { Monitor } from '../monitor/monitor.tsx';
import { useWatchedRoom } from '../monitor/spectator-pool.ts';
import styles from './night.module.css';
import { RoundClock } from './round-clock.tsx';
import { LiveScores, Standings } from './standings.tsx';
import { labelOfRound, titleOfRound } from './use-night.ts';
import { WhatFollows } from './what-follows.tsx';

const STANDINGS_SHOWN = 10;
/** A round's last moment stays on for this long, such as a crowd's last reveal. */
const LINGER_MS = 2500;
const LINGER_REALTIME_MS = 800;

interface PartProps {
  night: Night;
}

/** One of a round's several matches, beside the live scores of all. */
function Heat({ night, room, gameView }: PartProps & { room: Room; gameView: GameView }): ReactNode {
  const { seats } = useRoomState(room);
  return (
    <div className={styles.heats}>
      <div>
        <Monitor source={room} gameView={gameView} kind="feature" />
      </div>
      <section>
        <h2 className="truncate">
          <bdi>{seats.map(({ name }) => name).join(', ')}</bdi>
        </h2>
        <RoundClock room={room} />
        <LiveScores night={night} top={STANDINGS_SHOWN} />
      </section>
    </div>
  );
}

function Watched({
  night,
  round,
  room,
  gameView,
}: PartProps & { round: NightRound; room: Room; gameView: GameView }): ReactNode {
  const { lobby } = useRoomState(room);
  if (!round.party && !lobby) return <Heat night={night} room={room} gameView={gameView} />;
  return <RoomScreen room={room} gameView={gameView} label={labelOfRound(night, round.number)} />;
}

function Round({ night, round, roomId }: PartProps & { round: NightRound; roomId: string }): ReactNode {
  const room = useWatchedRoom(roomId, 'spectator');
  const gameView = findView(round.game);
  return room && gameView ? <Watched {...{ night, round, room, gameView }} /> : <Loading />;
}

function Break({ night, round }: PartProps & { round: NightRound }): ReactNode {
  const placed = round.results.flatMap(({ playerId, place, score }) => {
    const entrant = night.entrants.find((each) => each.playerId === playerId);
    return entrant && score !== null ? { ...entrant, rank: place, points: undefined } : [];
  });
  return (
    <div className={styles.results}>
      <section>
        <h2 className="truncate">{titleOfRound(round)}</h2>
        <Podium players={placed} />
        <footer>
          <JoinCard path={`nights/${night.id}`} code={night.id} />
        </footer>
      </section>
      <section>
        <h2>Standings</h2>
        <Standings night={night} top={STANDINGS_SHOWN} />
        <p role="status">
          <WhatFollows night={night} />
        </p>
      </section>
    </div>
  );
}

function Final({ night }: PartProps): ReactNode {
  return (
    <div className={styles.results} data-final>
      <section>
        <h2 className="wrap-anywhere">
          <bdi>{night.title}</bdi>
        </h2>
        {night.winners.length > 0 ? (
          <Podium players={night.entrants} />
        ) : (
          <p>{night.status === 'cancelled' ? 'It was called off.' : 'No round was played.'}</p>
        )}
      </section>
      <section>
        <h2>Final standings</h2>
        <Standings night={night} top={STANDINGS_SHOWN} />
      </section>
    </div>
  );
}

/** The room to show: that of the round's first match that is still on, or for a moment after the round, the last one. */
function useShownRoom({ rounds, round }: Night): { round: NightRound; roomId: string } | undefined {
  const current = rounds[round - 1];
  const roomId = current?.matches.find((match) => match.roomId !== null)?.roomId;
  const [last, setLast] = useState<{ round: NightRound; roomId: string }>();
  if (current && roomId && roomId !== last?.roomId) setLast({ round: current, roomId });
  const isRealtime = findView(last?.round.game)?.party?.keys !== undefined;
  useTimeout(() => setLast(undefined), !roomId && !!last && (isRealtime ? LINGER_REALTIME_MS : LINGER_MS));
  return last;
}

/** A game night on the projector, from its first player to its podium. */
export function NightScreen({ night, tools }: PartProps & { tools: ReactNode }): ReactNode {
  const { id, title, status, entrants, rounds, round, betweenRounds } = night;
  const shown = useShownRoom(night);
  const current = rounds[round - 1];
  const gameView = findView((shown?.round ?? current)?.game);

  function picture(): ReactNode {
    if (shown) return <Round key={shown.roomId} night={night} {...shown} />;
    if (status === 'finished' || status === 'cancelled') return <Final night={night} />;
    if (current && betweenRounds) return <Break night={night} round={current} />;
    if (current) return <Loading>{status === 'paused' ? 'Paused' : titleOfRound(current)}</Loading>;
    return (
      <Gathering title={title} players={entrants} path={`nights/${id}`} code={id}>
        {counted(entrants.length, 'player')} · {counted(rounds.length, 'round')}, starting with{' '}
        {rounds[0] && titleOfRound(rounds[0])}
      </Gathering>
    );
  }

  return (
    <ScreenPage
      title={title}
      style={gameView && accentOf(gameView)}
      isInPlay={!!shown && status === 'running'}
      tools={tools}
    >
      {picture()}
    </ScreenPage>
  );
}
