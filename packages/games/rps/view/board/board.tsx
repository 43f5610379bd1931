import { PlayerName, type Seat } from 'fairground/view';
import type { ReactNode } from 'react';
import { MOVES, type Move } from '../../spec.ts';
import styles from './board.module.css';
import { Hand } from './hand.tsx';
import { resultText, type Side } from './side.ts';

interface BoardProps {
  seats: readonly Seat[];
  seat: number;
  side: Side;
  place: 'left' | 'right';
  /** Only for the viewer's own board, while it can be played. */
  onPress: ((move: Move) => void) | undefined;
}

/** Seven fields: name, last move, the three buttons, result and score. */
export function Board({ seats, seat, side, place, onPress }: BoardProps): ReactNode {
  const player = seats[seat];
  if (!player) return null;
  const result = resultText(side);
  return (
    <section
      className={styles.board}
      data-place={place}
      data-outcome={side.outcome}
      aria-label={`${player.name}’s board`}
    >
      <h2 data-field="name">
        <PlayerName seat={player} among={seats} />
        {(player.left || !player.connected) && <small> ({player.left ? 'left' : 'away'})</small>}
      </h2>
      <p data-field="move">{side.move === null ? 'NO THROW' : side.move?.toUpperCase()}</p>
      {MOVES.map((move) => (
        <button
          key={move}
          type="button"
          data-field={move}
          aria-pressed={side.outcome !== undefined && side.move === move}
          aria-disabled={!onPress}
          tabIndex={onPress ? undefined : -1}
          onClick={() => onPress?.(move)}
        >
          <Hand move={move} />
          {move.toUpperCase()}
        </button>
      ))}
      <p data-field="result">
        <span key={result}>{result}</span>
      </p>
      <p data-field="score">
        <span key={side.score}>{side.score}</span>
      </p>
    </section>
  );
}
