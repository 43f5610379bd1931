import type { ReactNode } from 'react';
import type { PublicSea, ShownShip } from '../schemas.ts';
import type { Ship } from '../sea.ts';
import { Board } from './board.tsx';
import type { CellInput } from './cell-grid.tsx';
import { ShipIcon } from './ship-picture.tsx';
import { useShotSounds } from './sounds.ts';
import { describeShot, SHIP_NAMES } from './words.ts';
import './sea-panel.css';

function isSunk(sea: PublicSea, ship: number): boolean {
  return sea.ships.some((shown) => shown.ship === ship && shown.sunk);
}

function knownShips(sea: PublicSea, fleet: Ship[] | undefined): ShownShip[] {
  return fleet?.map((position, ship) => ({ ...position, ship, sunk: isSunk(sea, ship) })) ?? sea.ships;
}

function FleetList({ sea }: { sea: PublicSea }): ReactNode {
  return (
    <ul className="fleet-list">
      {SHIP_NAMES.map((name, ship) => (
        <li key={name} data-sunk={isSunk(sea, ship)}>
          <ShipIcon ship={ship} />
          <span className="ship-name">{name}</span>
          <span className="visually-hidden">{isSunk(sea, ship) ? ', sunk' : ', afloat'}</span>
        </li>
      ))}
    </ul>
  );
}

function Report({ sea }: { sea: PublicSea }): ReactNode {
  const last = sea.shots.at(-1);
  if (!last) return <span>{sea.ready ? '✓ Ready' : 'Placing…'}</span>;
  return (
    <span key={sea.shots.length} data-result={last.result}>
      {describeShot(last, sea)}
    </span>
  );
}

interface SeaPanelProps {
  title: ReactNode;
  label: string;
  sea: PublicSea;
  /** Only for the sea's own player. */
  fleet?: Ship[];
  side: 'left' | 'right';
  isUnderFire: boolean;
  /** The house answers at once, so its shots are shown after a wait, to tell them from the player's. */
  isFacingHouse: boolean;
  input?: CellInput;
}

export function SeaPanel({
  title,
  label,
  sea,
  fleet,
  side,
  isUnderFire,
  isFacingHouse,
  input,
}: SeaPanelProps): ReactNode {
  useShotSounds(sea.shots, isFacingHouse);
  return (
    <section
      className="card sea-panel"
      aria-label={label}
      data-side={side}
      data-own={fleet !== undefined}
      data-under-fire={isUnderFire}
      data-facing-house={isFacingHouse}
    >
      <h2>{title}</h2>
      <p className="report" role="status">
        <span className="visually-hidden">{label}: </span>
        <Report sea={sea} />
      </p>
      <Board label={label} shots={sea.shots} ships={knownShips(sea, fleet)} input={input} />
      <FleetList sea={sea} />
    </section>
  );
}
