import type { Room } from '@fairground/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { accentOf } from '../games/cabinet.ts';
import { findCabinet } from '../games/index.ts';
import { PlayerName } from '../player/player-name.tsx';
import { Verdict } from '../room/ending.tsx';
import { useRoomState } from '../room/use-snapshot.ts';
import { Loading } from '../ui/message.tsx';
import { useWatchedRoom } from './aerial.ts';
import { Monitor } from './monitor.tsx';
import styles from './programme.module.css';

type Kind = 'feature' | 'tile';

interface ProgrammeProps {
  room: Room;
  kind: Kind;
  /** When the match was played, if this is a replay. */
  recorded?: string;
}

/** A match's picture, and a caption that says what it is, who plays and how it ended. */
export function Programme({ room, kind, recorded }: ProgrammeProps): ReactNode {
  const state = useRoomState(room);
  const { seats, result } = state;
  const cabinet = findCabinet(state.game);
  if (!cabinet) return null;
  return (
    <article className={styles.programme} style={accentOf(cabinet)} data-kind={kind}>
      <div className={styles.picture}>
        <Monitor room={room} cabinet={cabinet} kind={kind} />
      </div>
      <div className={styles.caption}>
        <p className={styles.badge} data-live={!recorded}>
          {recorded ? 'Replay' : 'Live'}
        </p>
        <h2>
          <Link to={recorded ? `/replays/${state.matchId}` : `/rooms/${room.id}`}>{cabinet.title}</Link>
        </h2>
        <p className={styles.mode}>
          {cabinet.describeRoom(state.options)}
          {recorded && ` · ${recorded}`}
        </p>
        <ul className={styles.players}>
          {seats.map((seat, index) => (
            <li key={index}>
              <PlayerName seat={seat} among={seats} /> <b>{result?.scores[index]?.toLocaleString()}</b>
            </li>
          ))}
        </ul>
        <p className={styles.verdict} role="status">
          {result && <Verdict state={state} seat={undefined} />}
        </p>
      </div>
    </article>
  );
}

interface LiveProgrammeProps {
  roomId: string;
  kind: Kind;
  onHidden: (roomId: string) => void;
}

export function LiveProgramme({ roomId, kind, onHidden }: LiveProgrammeProps): ReactNode {
  const room = useWatchedRoom(roomId, kind === 'tile' ? 'preview' : 'spectator', onHidden);
  return room ? <Programme room={room} kind={kind} /> : <Loading>Tuning in</Loading>;
}
