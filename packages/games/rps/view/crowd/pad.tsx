import {
  describeError,
  toast,
  useShortcuts,
  useSnapshot,
  useTimeout,
  type RoomViewProps,
} from 'fairground/view';
import { useState, type ReactNode } from 'react';
import { MOVES, type Move, type rpsSpec } from '../../spec.ts';
import { Hand } from '../board/hand.tsx';
import styles from './pad.module.css';

/** After a reveal the buttons rest, so that everybody looks up, and a late tap is not taken for the next throw. */
const REVEAL_MS = 1500;

export function signed(points: number): string {
  return points > 0 ? `+${points}` : String(points);
}

/** Three large buttons. Only this page knows its own pending move, so after a reload it just says that one is in. */
export default function CrowdPad({ source, controls }: RoomViewProps<typeof rpsSpec>): ReactNode {
  const { view, phase, matchId } = useSnapshot(source);
  const round = `${matchId} ${view.rounds}`;
  const [chosen, setChosen] = useState<{ round: string; move: Move }>();
  const [seenRound, setSeenRound] = useState(round);
  const isRevealing = seenRound !== round && view.rounds > 0;
  useTimeout(() => setSeenRound(round), seenRound !== round && REVEAL_MS);
  const seat = controls?.seat ?? -1;
  const own = chosen?.round === round ? chosen.move : undefined;
  const canThrow = phase === 'playing' && !isRevealing && !own && !view.thrown[seat];
  const play = (move: Move): void => {
    if (!canThrow || !controls) return;
    setChosen({ round, move });
    void controls.act({ type: 'throw', move }).then((reply) => {
      if (reply.ok) return;
      setChosen(undefined);
      toast(describeError(reply.error));
    });
  };
  useShortcuts({ r: () => play('rock'), p: () => play('paper'), s: () => play('scissors') });

  const last = view.last?.moves[seat] ?? 'missed';
  const result = view.gains && `${last === 'missed' ? 'No throw' : last}: ${signed(view.gains[last])}`;
  return (
    <div className={styles.pad}>
      <p role="status">
        {isRevealing ? result : canThrow ? 'Pick your throw' : phase === 'playing' && 'Your throw is in'}
      </p>
      {MOVES.map((move) => (
        <button
          key={move}
          type="button"
          disabled={!canThrow}
          aria-pressed={move === own}
          onClick={() => play(move)}
        >
          <Hand move={move} /> {move}
        </button>
      ))}
    </div>
  );
}
