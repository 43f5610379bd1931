import type { ReactNode } from 'react';
import { Hand } from './hand.tsx';
import styles from './ring.module.css';
import type { Side } from './side.ts';

const SPARK_ANGLES = Array.from({ length: 18 }, (_, spark) => spark * 20);
const COUNT_WORDS = ['One', 'Two'];
const EXPLANATIONS = {
  rock: 'Rock blunts scissors',
  paper: 'Paper wraps rock',
  scissors: 'Scissors cut paper',
};

function Fighter({ side, round, place }: { side: Side; round: number; place: 'left' | 'right' }): ReactNode {
  const pose = side.outcome ?? (side.ready ? 'ready' : side.count > 0 ? 'count' : 'idle');
  return (
    <div className={styles.fighter} data-place={place}>
      {/* A new key starts the animation again. */}
      <div key={`${round}:${side.count}:${pose}`} data-pose={pose}>
        <Hand move={(side.outcome && side.move) ?? 'rock'} />
      </div>
    </div>
  );
}

function explain(left: Side, right: Side): string {
  if (!left.move || !right.move) return 'Out of time';
  if (left.outcome === 'draw') return `Both threw ${left.move}`;
  return EXPLANATIONS[left.outcome === 'win' ? left.move : right.move];
}

interface RingProps {
  left: Side;
  right: Side;
  /** Rounds played so far. */
  rounds: number;
  /** How many there will be, in a duel of a fixed length. */
  throws: number | undefined;
  /** The headline for a finished round. */
  verdict: ReactNode;
  isForfeit: boolean;
  /** What to do now, while no result is on show. */
  prompt: string;
  /** Whether the viewer has something to cheer. */
  cheer: boolean;
  /** The turn timer. */
  children: ReactNode;
}

/** The two hands: they shake for the count, and clash on the throw. */
export function Ring({
  left,
  right,
  rounds,
  throws,
  verdict,
  isForfeit,
  prompt,
  cheer,
  children,
}: RingProps): ReactNode {
  const settled = left.outcome !== undefined;
  const count = left.ready ? 0 : left.count || right.count;
  const waiting = COUNT_WORDS[count - 1] ?? (left.ready ? 'Locked in' : 'Ready?');
  const call = isForfeit ? 'Forfeit' : waiting;
  const round = settled ? rounds : rounds + 1;
  return (
    <div className={styles.ring}>
      <p className={styles.round}>
        {throws ? `Throw ${round.toLocaleString()} of ${throws.toLocaleString()}` : `Round ${round}`}
      </p>
      <div className={styles.clash} aria-hidden="true">
        {settled && (
          <div key={rounds} className={styles.burst} data-cheer={cheer}>
            {cheer && SPARK_ANGLES.map((angle) => <i key={angle} style={{ rotate: `${angle}deg` }} />)}
          </div>
        )}
        <Fighter side={left} round={rounds} place="left" />
        <Fighter side={right} round={rounds} place="right" />
      </div>
      <div className={styles.call} aria-live="polite">
        <strong className="truncate" key={`${rounds}:${settled || call}`} data-cheer={settled && cheer}>
          {settled ? verdict : call}
        </strong>
        <p>{settled ? explain(left, right) : prompt}</p>
      </div>
      {children}
    </div>
  );
}
