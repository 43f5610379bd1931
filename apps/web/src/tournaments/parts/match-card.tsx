import type { Pairing, Tournament } from '@fairground/protocol';
import { Icon } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { EntrantName } from './entrant-name.tsx';
import styles from './match-card.module.css';
import { noteOn } from './wording.ts';

interface PairingProps {
  tournament: Tournament;
  pairing: Pairing;
}

/** To the room while it is open, and then to the replay. */
export function MatchLink({ tournament, pairing }: PairingProps): ReactNode {
  const { roomId, matchId, replayable, status, players } = pairing;
  const replay = status !== 'playing' && replayable ? matchId : null;
  if (roomId === null && replay === null) return null;
  const names = players.map((id) => tournament.entrants.find(({ playerId }) => playerId === id)?.name);
  return (
    <Link
      className={styles.link}
      to={roomId === null ? `/replays/${replay}` : `/rooms/${roomId}`}
      data-live={status === 'playing'}
      title={roomId === null ? 'Replay' : 'Watch'}
      aria-label={`${roomId === null ? 'Replay of' : 'Watch'} ${names.join(' against ')}`}
    >
      <Icon name={roomId === null ? 'play' : 'eye'} />
    </Link>
  );
}

function Side({
  tournament,
  pairing,
  seat,
  ownId,
}: PairingProps & { seat: number; ownId?: string }): ReactNode {
  const { players, status, winner, forfeited, present, scores } = pairing;
  const playerId = players[seat];
  if (!playerId) return <div data-result="none">{status === 'done' ? 'Bye' : 'To be decided'}</div>;
  const hasLost = winner === null ? forfeited.includes(playerId) : winner !== playerId;
  const result = winner === playerId ? 'won' : hasLost ? 'lost' : undefined;
  return (
    <div data-result={result} data-own={playerId === ownId}>
      <EntrantName tournament={tournament} playerId={playerId} />
      {result && <span className="visually-hidden">{result}</span>}
      {status === 'waiting' ? (
        <small>{present.includes(playerId) ? 'ready' : 'away'}</small>
      ) : (
        <b>{scores[seat]?.toLocaleString()}</b>
      )}
    </div>
  );
}

/** A duel or a bye. It is sized in em, for the TV as for a phone. */
export function MatchCard({ tournament, pairing, ownId }: PairingProps & { ownId?: string }): ReactNode {
  const note = noteOn(pairing);
  const drawn = pairing.drawn.filter(({ replayable }) => replayable);
  return (
    <div className={styles.card} data-status={pairing.status} data-outcome={pairing.outcome}>
      <div className={styles.sides}>
        {pairing.players.map((_, seat) => (
          <Side key={seat} {...{ tournament, pairing, seat, ownId }} />
        ))}
      </div>
      <MatchLink tournament={tournament} pairing={pairing} />
      {note && (
        <small className={styles.note}>
          {note}
          {drawn.map(({ matchId }, index) => (
            <Link key={matchId} to={`/replays/${matchId}`} aria-label={`Replay of draw ${index + 1}`}>
              draw {index + 1}
            </Link>
          ))}
        </small>
      )}
    </div>
  );
}

/** Some pairings of one round, side by side. */
export function Pairings(props: { tournament: Tournament; pairings: Pairing[]; ownId?: string }): ReactNode {
  const { pairings, ...rest } = props;
  return (
    <ul className={styles.pairings}>
      {pairings.map((pairing) => (
        <li key={pairing.slot}>
          <MatchCard pairing={pairing} {...rest} />
        </li>
      ))}
    </ul>
  );
}
