import type { Phase, RoomSummary, Seat } from '@fairground/protocol';
import { accentOf, ButtonLink, IconButton, PlayerName, rankSeats, type GameView } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Thumbnail } from '../monitor/thumbnail.tsx';
import { SpectatorCount } from '../ui/spectator-count.tsx';
import styles from './room-card.module.css';

const PHASES: Record<Phase, string> = {
  waiting: 'Waiting',
  playing: 'Playing',
  paused: 'Paused',
  over: 'Finished',
};

const SEATS_SHOWN = 4;

/** Of a crowd, only the leaders. */
function shownSeats({ seats, scores }: RoomSummary): (Seat & { seat: number })[] {
  if (seats.length > SEATS_SHOWN) return rankSeats(seats, scores).slice(0, SEATS_SHOWN);
  return seats.map((each, seat) => ({ ...each, seat }));
}

interface RoomCardProps {
  room: RoomSummary;
  gameView: GameView;
  /** Every seat in the hall, to tell namesakes apart. */
  everybody: readonly Seat[];
  playerId: string | undefined;
  onShare: () => void;
}

export function RoomCard({ room, gameView, everybody, playerId, onShare }: RoomCardProps): ReactNode {
  const own = room.seats.some((seat) => seat.playerId === playerId && !seat.left);
  return (
    <li className={styles.card} style={accentOf(gameView)}>
      <div className={`artwork still ${styles.thumbnail}`} aria-hidden="true">
        <gameView.Artwork />
        <Thumbnail roomId={room.id} gameView={gameView} />
        <Link to={`/rooms/${room.id}`} tabIndex={-1} />
      </div>
      <div className={styles.head}>
        <h3>{gameView.title}</h3>
        <p className="hint">
          {room.tournament && (
            <>
              <Link to={`/tournaments/${room.tournament.id}`}>Tournament</Link> ·{' '}
            </>
          )}
          {gameView.describeRoom(room.options)} · {PHASES[room.phase]}
          {room.seats.length > SEATS_SHOWN && ` · ${room.seats.length} players`}
        </p>
      </div>
      <dl className={styles.seats}>
        {shownSeats(room).map((seat) => (
          <div key={seat.seat}>
            <dt>
              <PlayerName seat={seat} among={everybody} />
              <span className="soft">{seat.left ? ' (left)' : !seat.connected && ' (away)'}</span>
            </dt>
            <dd>{room.scores[seat.seat]?.toLocaleString()}</dd>
          </div>
        ))}
      </dl>
      <div className={`row ${styles.actions}`}>
        <p className="hint">
          <SpectatorCount count={room.spectators} />
        </p>
        {room.night && !own && room.phase !== 'over' && (
          <ButtonLink to={`/nights/${room.night.id}?view=play`} variant="primary">
            Join
          </ButtonLink>
        )}
        {room.open && (
          <ButtonLink to={`/rooms/${room.id}#join`} variant="primary">
            Join
          </ButtonLink>
        )}
        <ButtonLink to={`/rooms/${room.id}`}>{own ? 'Return' : 'Watch'}</ButtonLink>
        <IconButton variant="plain" icon="qr" label="Link and QR code" onClick={onShare} />
      </div>
    </li>
  );
}
