import {
  useEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { ALL_CELLS, indexOf, isSameCell, SEA_SIZE, type Cell } from '../sea.ts';

const ROWS = Array.from({ length: SEA_SIZE }, (_, y) => ALL_CELLS.filter((cell) => cell.y === y));
const FIRST_CURSOR = { x: 4, y: 4 };
const ARROWS: Partial<Record<string, Cell>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export interface CellInput {
  canPick(cell: Cell): boolean;
  pick(cell: Cell): void;
  drag?: {
    canStart(cell: Cell): boolean;
    move(from: Cell, to: Cell): void;
    drop(): void;
    cancel(): void;
  };
}

interface CellGridProps {
  label: string;
  describe(cell: Cell): string;
  /** Without it, the cells can only be read. */
  input?: CellInput;
}

function nearestCell(x: number, y: number): Cell {
  const limit = (value: number): number => Math.min(SEA_SIZE - 1, Math.max(0, Math.floor(value)));
  return { x: limit(x), y: limit(y) };
}

/** The invisible cells over a sea's picture, for pointers, keys and screen readers. */
export function CellGrid({ label, describe, input }: CellGridProps): ReactNode {
  const grid = useRef<HTMLDivElement>(null);
  const wasDragged = useRef(false);
  const [cursor, setCursor] = useState(FIRST_CURSOR);

  function focus(cell: Cell): void {
    grid.current?.querySelectorAll('button')[indexOf(cell)]?.focus({ preventScroll: true });
  }

  // The Ready button takes the focus with it when it goes, which would strand a keyboard player.
  useEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) focus(FIRST_CURSOR);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    focus(nearestCell(cursor.x + step.x, cursor.y + step.y));
  }

  function onPointerDown(event: PointerEvent, cell: Cell): void {
    wasDragged.current = false;
    if (input?.drag?.canStart(cell)) event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: PointerEvent, from: Cell): void {
    if (!input?.drag?.canStart(from) || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const to = nearestCell(from.x + (event.clientX - left) / width, from.y + (event.clientY - top) / height);
    wasDragged.current ||= !isSameCell(from, to);
    if (wasDragged.current) input.drag.move(from, to);
  }

  function onClick(event: MouseEvent, cell: Cell): void {
    // A drag ends in a click too. A key's click has a `detail` of 0.
    const endsDrag = wasDragged.current && event.detail > 0;
    if (!endsDrag && input?.canPick(cell)) input.pick(cell);
  }

  function renderCell(cell: Cell): ReactNode {
    if (!input) return <div key={cell.x} role="cell" aria-label={describe(cell)} />;
    return (
      <div key={cell.x} role="gridcell">
        <button
          type="button"
          aria-label={describe(cell)}
          // Unlike `disabled`, this lets the arrow keys pass through.
          aria-disabled={!input.canPick(cell)}
          data-draggable={input.drag?.canStart(cell)}
          tabIndex={isSameCell(cell, cursor) ? 0 : -1}
          onFocus={() => setCursor(cell)}
          onKeyDown={onKeyDown}
          onClick={(event) => onClick(event, cell)}
          onPointerDown={(event) => onPointerDown(event, cell)}
          onPointerMove={(event) => onPointerMove(event, cell)}
          onPointerUp={() => wasDragged.current && input.drag?.drop()}
          onPointerCancel={input.drag?.cancel}
        />
      </div>
    );
  }

  return (
    <div ref={grid} className="cells" role={input ? 'grid' : 'table'} aria-label={label}>
      {ROWS.map((row, y) => (
        <div key={y} role="row">
          {row.map(renderCell)}
        </div>
      ))}
    </div>
  );
}
