import {
  accentOf,
  Loading,
  PlayerName,
  useRoomState,
  WinnerText,
  type SnapshotSource,
} from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMatchView } from '../installed/use-match-view.ts';
import { longestWordOf } from '../ui/longest-word.ts';
import styles from './captioned-match.module.css';
import monitor from '../monitor/monitor.module.css';
import { Monitor } from '../monitor/monitor.tsx';
import { useWatchedRoom } from '../monitor/spectator-pool.ts';

const NAMED_SEATS = 6;

type Kind = 'feature' | 'tile';

interface CaptionedMatchProps {
  source: SnapshotSource;
  kind: Kind;
  /** When the match was played, if this is a replay. */
  recorded?: string;
}

/** A match's picture, and a caption that says what it is, who plays and how it ended. */
export function CaptionedMatch({ source, kind, recorded }: CaptionedMatchProps): ReactNode {
  const state = useRoomState(source);
  const { seats, result } = state;
  const gameView = useMatchView(state);
  if (!gameView) return null;
  return (
    <article className={styles.match} style={accentOf(gameView)} data-kind={kind}>
      <div className={`${monitor.frame} ${styles.picture}`}>
        <Monitor source={source} gameView={gameView} kind={kind} />
      </div>
      <div className={styles.caption}>
        <p className={styles.badge} data-live={!recorded}>
          {recorded ? 'Replay' : 'Live'}
        </p>
        <h2 style={longestWordOf(gameView.title)}>
          <Link to={recorded ? `/replays/${state.matchId}` : `/rooms/${state.roomId}`}>{gameView.title}</Link>
        </h2>
        <p className={`soft ${styles.mode}`}>
          {gameView.describeRoom(state.options)}
          {recorded && ` · ${recorded}`}
        </p>
        <ul className={styles.players}>
          {seats.length > NAMED_SEATS && <li>{seats.length} players</li>}
          {(seats.length > NAMED_SEATS ? [] : seats).map((seat, index) => (
            <li key={index}>
              <PlayerName seat={seat} among={seats} /> <b>{result?.scores[index]?.toLocaleString()}</b>
            </li>
          ))}
        </ul>
        <p className={styles.winner} role="status">
          {result && <WinnerText state={state} seat={undefined} />}
        </p>
      </div>
    </article>
  );
}

interface LiveMatchProps {
  roomId: string;
  kind: Kind;
  onHidden: (roomId: string) => void;
}

export function LiveMatch({ roomId, kind, onHidden }: LiveMatchProps): ReactNode {
  const room = useWatchedRoom(roomId, kind === 'tile' ? 'preview' : 'spectator', onHidden);
  return room ? <CaptionedMatch source={room} kind={kind} /> : <Loading>Tuning in</Loading>;
}
