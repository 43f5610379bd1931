import { Button, useShortcuts } from 'fairground/view';
import { useState, type ReactNode } from 'react';
import type { GameAction } from '../schemas.ts';
import { covers, type Cell, type Ship } from '../sea.ts';
import { Board } from './board.tsx';
import type { CellInput } from './cell-grid.tsx';
import { centredOn, dragged, turned } from './positions.ts';
import { ShipIcon } from './ship-picture.tsx';
import { playClick, playReady } from './sounds.ts';
import { SHIP_NAMES } from './words.ts';
import './placing.css';

interface PlacingProps {
  fleet: Ship[];
  act(action: GameAction): Promise<unknown>;
}

export function Placing({ fleet, act }: PlacingProps): ReactNode {
  const [selected, setSelected] = useState(0);
  // Where the selected ship is drawn during a drag, before the server knows of it.
  const [preview, setPreview] = useState<Ship>();
  const shipAt = (cell: Cell): number => fleet.findIndex((ship) => covers(ship, cell));

  function select(ship: number): void {
    playClick();
    setSelected(ship);
  }

  async function moveTo({ x, y, across }: Ship): Promise<void> {
    playClick();
    await act({ type: 'move', ship: selected, x, y, across });
    setPreview(undefined);
  }

  function turn(): void {
    void moveTo(turned(fleet, selected));
  }

  function shuffle(): void {
    playClick();
    void act({ type: 'shuffle' });
  }

  function ready(): void {
    playReady();
    void act({ type: 'ready' });
  }

  useShortcuts({ t: turn, s: shuffle, r: ready });

  const input: CellInput = {
    canPick: () => true,
    pick(cell) {
      const ship = shipAt(cell);
      if (ship === selected) turn();
      else if (ship >= 0) select(ship);
      else void moveTo(centredOn(fleet, selected, cell, fleet[selected].across));
    },
    drag: {
      canStart: (cell) => shipAt(cell) >= 0,
      move(from, to) {
        setSelected(shipAt(from));
        setPreview(dragged(fleet, shipAt(from), from, to));
      },
      drop: () => preview && void moveTo(preview),
      cancel: () => setPreview(undefined),
    },
  };

  const ships = fleet.map((position, ship) => ({
    ...(ship === selected && preview ? preview : position),
    ship,
    sunk: false,
  }));

  return (
    <div className="placing">
      <div className="card">
        <Board label="Your sea" shots={[]} ships={ships} selected={selected} input={input} />
      </div>
      <div className="card placing-tools">
        <div className="ship-choices" role="group" aria-label="Ship to move">
          {fleet.map(({ length }, ship) => (
            <button key={ship} type="button" aria-pressed={ship === selected} onClick={() => select(ship)}>
              <ShipIcon ship={ship} />
              <span>
                {SHIP_NAMES[ship]} <b>{length}</b>
              </span>
            </button>
          ))}
        </div>
        <p className="hint">
          Drag a ship, or select it and pick open water. Pick the selected ship to turn it.
        </p>
        <div className="placing-buttons">
          <Button onClick={turn} aria-keyshortcuts="T">
            Turn <kbd aria-hidden>T</kbd>
          </Button>
          <Button onClick={shuffle} aria-keyshortcuts="S">
            Shuffle <kbd aria-hidden>S</kbd>
          </Button>
          <Button variant="primary" onClick={ready} aria-keyshortcuts="R">
            Ready <kbd aria-hidden>R</kbd>
          </Button>
        </div>
      </div>
    </div>
  );
}
