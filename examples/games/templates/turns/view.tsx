import { PlayerName, tone, useSnapshot, type ViewProps } from 'fairground/view';
import type { spec } from './game.ts';
import './style.css';

const MARKS = ['X', 'O'];

// Players, spectators and replays all get this view. Only a player has controls.
export default function View({ source, controls }: ViewProps<typeof spec>) {
  const { view, seats, toMove = [] } = useSnapshot(source);
  const isMyTurn = controls !== undefined && toMove.includes(controls.seat);
  function mark(cell: number) {
    tone({ frequency: 660, duration: 0.1 });
    controls?.act({ type: 'mark', cell });
  }
  return (
    <div className="game">
      <p className="players">
        {seats.map((seat, index) => (
          <span key={index} aria-current={toMove.includes(index)}>
            {MARKS[index]} <PlayerName seat={seat} among={seats} />
          </span>
        ))}
      </p>
      <div className="board">
        {view.cells.map((seat, cell) => (
          <button
            key={cell}
            data-seat={seat}
            disabled={!isMyTurn || seat !== null}
            onClick={() => mark(cell)}
          >
            <span className="visually-hidden">Cell {cell + 1} </span>
            {seat !== null && MARKS[seat]}
          </button>
        ))}
      </div>
    </div>
  );
}
