import type { ReactNode } from 'react';
import type { Shot, ShownShip } from '../schemas.ts';
import { covers, indexOf, SEA_SIZE, type Cell } from '../sea.ts';
import { CELL, ShipPicture } from './ship-picture.tsx';

const SIDE = SEA_SIZE * CELL;
const GRID_LINES = Array.from({ length: SEA_SIZE - 1 }, (_, line) => (line + 1) * CELL)
  .map((at) => `M${at} 0v${SIDE}M0 ${at}h${SIDE}`)
  .join('');
const RANGE_RINGS = [60, 125, 190];
const SPRAY_ANGLES = [0, 45, 90, 135, 180, 225, 270, 315];
const STAR =
  'M0 -15l3.5 8l8 -4l-3.5 8l7.5 3.5l-8 3l3 8.5l-8 -4l-3 8l-3 -8.5l-8 3.5l4 -8l-8 -3l8 -3l-3.5 -8l8 3.5z';

function centreOn({ x, y }: Cell): string {
  return `translate(${(x + 0.5) * CELL}px, ${(y + 0.5) * CELL}px)`;
}

function Mark({ shot, isSunk }: { shot: Shot; isSunk: boolean }): ReactNode {
  if (shot.result === 'miss') {
    return (
      <g className="mark miss">
        <circle r="9" />
        <circle r="3.5" />
      </g>
    );
  }
  if (isSunk) return <path className="mark sunk" d="M-6 -6l12 12m0 -12l-12 12" />;
  return (
    <g className="mark hit">
      <circle r="18" />
      <path d={STAR} />
      <circle r="4.5" />
    </g>
  );
}

function Impact({ shot }: { shot: Shot }): ReactNode {
  return (
    <g className="impact" data-result={shot.result} style={{ transform: centreOn(shot) }}>
      <circle className="shell" r="7" />
      <circle className="wave" r="18" />
      <g className="spray">
        {SPRAY_ANGLES.map((angle) => (
          <path key={angle} d="M12 0h6" transform={`rotate(${angle})`} />
        ))}
      </g>
      <path className="last-shot" d="M-18 -9v-9h9M9 -18h9v9M18 9v9h-9M-9 18h-9v-9" />
    </g>
  );
}

interface SeaPictureProps {
  shots: Shot[];
  ships: ShownShip[];
  selected?: number;
}

export function SeaPicture({ shots, ships, selected }: SeaPictureProps): ReactNode {
  const last = shots.at(-1);
  return (
    <svg className="sea-picture" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden>
      <path className="grid-lines" d={GRID_LINES} />
      {RANGE_RINGS.map((radius) => (
        <circle key={radius} className="range-ring" cx={SIDE / 2} cy={SIDE / 2} r={radius} />
      ))}
      {ships.map((ship) => (
        <g
          key={ship.ship}
          className="ship"
          data-sunk={ship.sunk}
          data-selected={ship.ship === selected}
          style={{ transform: `${centreOn(ship)} rotate(${ship.across ? 0 : 90}deg)` }}
        >
          {ship.ship === selected && (
            <rect
              className="selection"
              x={-CELL / 2}
              y={-CELL / 2}
              width={ship.length * CELL}
              height={CELL}
              rx="8"
            />
          )}
          <ShipPicture ship={ship.ship} />
        </g>
      ))}
      {shots.map((shot) => (
        <g key={indexOf(shot)} data-last={shot === last} style={{ transform: centreOn(shot) }}>
          <Mark shot={shot} isSunk={ships.some((ship) => ship.sunk && covers(ship, shot))} />
        </g>
      ))}
      {/* A new key starts the animations again. */}
      {last && <Impact key={shots.length} shot={last} />}
    </svg>
  );
}
