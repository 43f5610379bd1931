import { clamp, type Tournament } from '@fairground/protocol';
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import styles from './bracket.module.css';
import { MatchCard } from './match-card.tsx';
import { Pager } from './pager.tsx';
import { roundTitle } from './wording.ts';

const MIN_COLUMN_PX = 180;

interface BracketProps {
  tournament: Tournament;
  ownId?: string;
  /** The first round to show, from 1, and how many. */
  from: number;
  columns: number;
  /** Shows only this branch: so many pairings of the first round shown, a power of two, and those that they lead to. */
  branch?: { index: number; size: number };
}

/** Every column is as high as the first and shares its height equally, so each match is level with the two before it. */
export function Bracket({ tournament, ownId, from, columns, branch }: BracketProps): ReactNode {
  return (
    <div className={styles.bracket}>
      {tournament.rounds.slice(from - 1, from - 1 + columns).map(({ number, pairings }, depth) => {
        const size = (branch?.size ?? Infinity) / 2 ** depth;
        const shown = pairings.filter(({ slot }) => Math.floor(slot / size) === (branch?.index ?? 0));
        return (
          <div key={number} className={styles.round} data-current={number === tournament.round}>
            <h3>{roundTitle(tournament, number)}</h3>
            <ol>
              {shown.map((pairing) => (
                <li key={pairing.slot} data-decided={pairing.winner !== null}>
                  <MatchCard {...{ tournament, pairing, ownId }} />
                </li>
              ))}
            </ol>
          </div>
        );
      })}
    </div>
  );
}

/** As many rounds as fit, starting with the current one until the viewer turns to another. */
export function FittedBracket({ tournament, ownId }: Pick<BracketProps, 'tournament' | 'ownId'>): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [columns, setColumns] = useState(2);
  const [chosen, setChosen] = useState<number>();
  useLayoutEffect(() => {
    const fit = (): void =>
      setColumns(Math.max(2, Math.floor((box.current?.clientWidth ?? 0) / MIN_COLUMN_PX)));
    fit();
    addEventListener('resize', fit);
    return () => removeEventListener('resize', fit);
  }, []);
  const last = Math.max(1, tournament.rounds.length - columns + 1);
  const from = clamp(chosen ?? tournament.round, 1, last);
  return (
    <div ref={box} className="stack">
      <Pager at={from} last={last} onTurn={setChosen}>
        <h2 id="bracket">Bracket</h2>
      </Pager>
      <Bracket {...{ tournament, ownId, from, columns }} />
    </div>
  );
}
