import type { ReactNode } from 'react';
import { SHIP_LENGTHS } from '../sea.ts';

/** The side of a cell, in the units of every picture. */
export const CELL = 40;

function Turret({ x, facing }: { x: number; facing: 1 | -1 }): ReactNode {
  return (
    <g transform={`translate(${x}) scale(${facing} 1)`}>
      <path className="line" d="M4 -2.5h13M4 2.5h13" />
      <path className="deck" d="M-7 -4l3 -3h8l3 3v8l-3 3h-8l-3 -3z" />
    </g>
  );
}

// In the order of the fleet. Each points right, with the middle of its first cell at 0, 0.
const PICTURES = [
  <>
    <path className="hull" d="M-16 -11l6 -4h150l36 9v12l-36 9h-150l-6 -4z" />
    <path className="line" d="M-6 -3h170" strokeDasharray="9 7" opacity="0.7" />
    <rect className="deck" x="72" y="4" width="38" height="9" rx="3" />
    <path
      className="light"
      d="M14 7l-7 -5v4h-4v2h4v4zM36 7l-7 -5v4h-4v2h4v4zM58 7l-7 -5v4h-4v2h4v4zM78 7h4v3h-4zM86 7h4v3h-4z"
    />
  </>,
  <>
    <path className="hull" d="M-4 -14h92q34 2 49 14q-15 12 -49 14h-92q-12 -2 -12 -14t12 -14z" />
    <rect className="deck" x="26" y="-9" width="42" height="18" rx="5" />
    <circle className="line" cx="38" r="4" />
    <path className="light" d="M54 -5h4l3 5l-3 5h-4z" />
    <Turret x={10} facing={-1} />
    <Turret x={82} facing={1} />
    <Turret x={108} facing={1} />
  </>,
  <>
    <path className="hull" d="M-10 -12h62q30 1 45 12q-15 11 -45 12h-62q-6 -3 -6 -12t6 -12z" />
    <rect className="deck" x="22" y="-7" width="28" height="14" rx="4" />
    <path className="light" d="M39 -4h4l2 4l-2 4h-4zM28 -2h4v4h-4z" />
    <Turret x={8} facing={-1} />
    <Turret x={64} facing={1} />
  </>,
  <>
    <path className="deck" d="M-15 -10l14 8v4l-14 8zM64 -15h6l3 30h-9z" />
    <path className="hull" d="M-12 0q14 -11 42 -11h48q18 1 18 11t-18 11h-48q-28 0 -42 -11z" />
    <rect className="deck" x="34" y="-5" width="26" height="10" rx="5" />
    <path className="line" d="M8 0h18M70 0h14" strokeDasharray="3 5" />
    <circle className="light" cx="53" r="2.5" />
  </>,
  <>
    <path className="hull" d="M-15 -10h38q22 1 34 10q-12 9 -34 10h-38z" />
    <rect className="deck" x="-8" y="-6" width="22" height="12" rx="3" />
    <path className="light" d="M5 -3h3l2 3l-2 3h-3z" />
    <Turret x={27} facing={1} />
  </>,
];

export function ShipPicture({ ship }: { ship: number }): ReactNode {
  return <g className="ship-picture">{PICTURES[ship]}</g>;
}

export function ShipIcon({ ship }: { ship: number }): ReactNode {
  const width = SHIP_LENGTHS[ship] * CELL;
  return (
    <svg
      className="ship-icon"
      viewBox={`${-CELL / 2} ${-CELL / 2} ${width} ${CELL}`}
      width={width}
      height={CELL}
      aria-hidden
    >
      <ShipPicture ship={ship} />
      <path className="cross" d={`M${width / 2 - CELL / 2 - 15} -15l30 30m0 -30l-30 30`} />
    </svg>
  );
}
