import type { Phase, RoomSummary, Seat } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { accentOf, type Cabinet } from '../games/cabinet.ts';
import { PlayerName } from '../player/player-name.tsx';
import { SpectatorCount } from '../room/spectator-count.tsx';
import { Thumbnail } from '../tv/thumbnail.tsx';
import { Button, ButtonLink } from '../ui/button.tsx';
import styles from './room-card.module.css';

const PHASES: Record<Phase, string> = {
  waiting: 'Waiting',
  playing: 'Playing',
  paused: 'Paused',
  over: 'Finished',
};

interface RoomCardProps {
  room: RoomSummary;
  cabinet: Cabinet;
  /** Every seat in the hall, to tell namesakes apart. */
  everybody: readonly Seat[];
  playerId: string | undefined;
  onShare: () => void;
}

export function RoomCard({ room, cabinet, everybody, playerId, onShare }: RoomCardProps): ReactNode {
  const own = room.seats.some((seat) => seat.playerId === playerId && !seat.left);
  return (
    <li className={styles.card} style={accentOf(cabinet)}>
      <div className={styles.thumbnail} aria-hidden="true">
        <cabinet.Artwork />
        <Thumbnail roomId={room.id} cabinet={cabinet} />
        <Link to={`/rooms/${room.id}`} tabIndex={-1} />
      </div>
      <div className={styles.head}>
        <h3>{cabinet.title}</h3>
        <p className="soft">
          {room.tournament && (
            <>
              <Link to={`/tournaments/${room.tournament.id}`}>Tournament</Link> ·{' '}
            </>
          )}
          {cabinet.describeRoom(room.options)} · {PHASES[room.phase]}
        </p>
      </div>
      <dl className={styles.seats}>
        {room.seats.map((seat, index) => (
          <div key={index}>
            <dt>
              <PlayerName seat={seat} among={everybody} />
              <span className="soft">{seat.left ? ' (left)' : !seat.connected && ' (away)'}</span>
            </dt>
            <dd>{room.scores[index]?.toLocaleString()}</dd>
          </div>
        ))}
      </dl>
      <div className={styles.actions}>
        <p className="soft">
          <SpectatorCount count={room.spectators} />
        </p>
        {room.open && (
          <ButtonLink to={`/rooms/${room.id}#join`} variant="primary">
            Join
          </ButtonLink>
        )}
        <ButtonLink to={`/rooms/${room.id}`}>{own ? 'Return' : 'Watch'}</ButtonLink>
        <Button icon="qr" iconOnly="always" title="Link and QR code" onClick={onShare}>
          Link and QR code
        </Button>
      </div>
    </li>
  );
}
