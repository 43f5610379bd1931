import type { ReactNode } from 'react';
import type { Shot, ShownShip } from '../schemas.ts';
import { CellGrid, type CellInput } from './cell-grid.tsx';
import { SeaPicture } from './sea-picture.tsx';
import { COLUMN_NAMES, describeCell } from './words.ts';
import './board.css';

interface BoardProps {
  label: string;
  shots: Shot[];
  ships: ShownShip[];
  selected?: number;
  input?: CellInput;
}

/** One sea: its letters and numbers, its picture and its cells. */
export function Board({ label, shots, ships, selected, input }: BoardProps): ReactNode {
  return (
    <div className="board">
      <div className="column-names" aria-hidden>
        {COLUMN_NAMES.map((name) => (
          <span key={name}>{name}</span>
        ))}
      </div>
      <div className="row-names" aria-hidden>
        {COLUMN_NAMES.map((_, y) => (
          <span key={y}>{y + 1}</span>
        ))}
      </div>
      <div className="water">
        <div className="radar" />
        <SeaPicture shots={shots} ships={ships} selected={selected} />
        <CellGrid label={label} describe={(cell) => describeCell(cell, shots, ships)} input={input} />
      </div>
    </div>
  );
}
