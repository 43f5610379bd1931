import type { Room } from '@fairground/client';
import { markedName, type Reply } from '@fairground/protocol';
import {
  Banner,
  Confirm,
  PlayerName,
  TimerBar,
  useRoomState,
  useSnapshot,
  useTimeout,
  type RoomState,
} from '@fairground/view';
import { Fragment, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useTournament } from './parts/use-tournament.ts';
import { roundTitle } from './parts/wording.ts';
import styles from './room.module.css';

/** How long a player looks at the result before going back. */
const RESULT_MS = 5000;

type Place = NonNullable<RoomState['tournament']>;

/** The tournament and the round that a match belongs to. */
export function TournamentLabel({ place }: { place: Place }): ReactNode {
  const { tournament } = useTournament(place.id);
  return (
    <>
      <Link to={`/tournaments/${place.id}`}>
        <bdi>{tournament?.title ?? 'Tournament'}</bdi>
      </Link>{' '}
      · {tournament && `${roundTitle(tournament, place.round)} · `}
    </>
  );
}

interface RoomProps {
  room: Room;
  place: Place;
}

/** Tells of a pause or a forfeit, and takes a player back to the tournament once their match is over. */
export function TournamentNotice({ room, place, isPlayer }: RoomProps & { isPlayer: boolean }): ReactNode {
  const { phase, pausedBy, matchId, seats } = useRoomState(room);
  const { tournament } = useTournament(place.id);
  const navigate = useNavigate();
  const isOver = phase === 'over' || room.closed;
  const goBack = (): void => void navigate(`/tournaments/${place.id}`, { replace: true });
  useTimeout(goBack, isPlayer && isOver && RESULT_MS);

  // The playfield of a real-time game has a pause screen of its own.
  const hasOwnNotice = phase === 'paused' && 'tick' in room.snapshot.view;
  if (pausedBy === 'organiser' && !hasOwnNotice)
    return <Banner text="The organiser has paused the tournament. Every clock has stopped." />;
  const pairing = tournament?.rounds[place.round - 1]?.pairings.find((each) => each.matchId === matchId);
  const losers = seats.filter(({ playerId }) => pairing?.forfeited.some((id) => id === playerId));
  return (
    losers.length > 0 && (
      <Banner
        text={
          <>
            Forfeited by{' '}
            {losers.map((seat, index) => (
              <Fragment key={index}>
                {index > 0 && ' and '}
                <bdi>{markedName(seat)}</bdi>
              </Fragment>
            ))}
            .
          </>
        }
      />
    )
  );
}

/** In place of a lobby: the seats are reserved, so there is nobody to invite. */
export function TournamentLobby({ room }: { room: Room }): ReactNode {
  const { seats, timer, capacity } = useSnapshot(room);
  return (
    <section className={`panel stack ${styles.lobby}`} aria-label="Lobby">
      <h2>Waiting for the players</h2>
      <ul className="centered">
        {seats.map((seat) => (
          <li key={seat.playerId} data-here={seat.connected}>
            <b>
              <PlayerName seat={seat} among={seats} />
            </b>
            {seat.connected ? 'Ready' : 'Not here yet'}
          </li>
        ))}
      </ul>
      {capacity === 1 && <p>All runs start together, once every entrant is here or the time is up.</p>}
      {timer && (
        <div className={styles.wait}>
          <TimerBar timer={timer} label="Time to turn up" />
          <p className="soft">Whoever has not come by then forfeits.</p>
        </div>
      )}
    </section>
  );
}

export function LeaveDialog({ room, place, onClose }: RoomProps & { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const { capacity } = useRoomState(room);
  const leave = async (): Promise<Reply> => {
    const reply = await room.leave();
    if (reply.ok) await navigate(`/tournaments/${place.id}`, { replace: true });
    return reply;
  };
  return (
    <Confirm
      question="Leave this match?"
      warning={capacity > 1 ? 'You forfeit it.' : 'Your run ends here, and there is no second one.'}
      answer="Leave"
      send={leave}
      onClose={onClose}
    />
  );
}
