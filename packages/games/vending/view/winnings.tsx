import type { ReactNode } from 'react';
import { dollars, findPrize, PRIZES, RANKED_GUESSES, type Draw, type Winnings } from '../spec.ts';
import { PrizeIcon } from './machine/prize-art.tsx';
import styles from './winnings.module.css';

export function Totals({ winnings }: { winnings: Winnings }): ReactNode {
  const { worth, spent, score, guesses } = winnings;
  const left = RANKED_GUESSES - guesses;
  return (
    <div className={styles.totals}>
      <dl>
        {Object.entries({ 'Total worth': worth, 'Total spent': spent, Score: score }).map(
          ([label, amount]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{dollars(amount)}</dd>
            </div>
          ),
        )}
      </dl>
      <label>
        <progress max={RANKED_GUESSES} value={guesses} />
        {left > 0
          ? `${guesses} of ${RANKED_GUESSES} scored guesses made`
          : `The score is final: only the first ${RANKED_GUESSES} guesses count`}
      </label>
    </div>
  );
}

export function RecentDraws({ draws }: { draws: Draw[] }): ReactNode {
  if (draws.length === 0) return <p className={`soft ${styles.recent}`}>No draws yet.</p>;
  return (
    <ol className={styles.recent} aria-label="Latest draws, newest first">
      {draws.map(({ nonce, guess, drawn }) => (
        <li key={nonce} data-won={guess === drawn}>
          <span className="visually-hidden">Guessed </span>
          {guess} <span aria-hidden="true">{guess === drawn ? '=' : '≠'}</span>
          <span className="visually-hidden">and drew</span> {drawn}
        </li>
      ))}
    </ol>
  );
}

/** Every prize with its worth, repeats included. */
export function PrizeList({ prizes }: Pick<Winnings, 'prizes'>): ReactNode {
  if (prizes.length === 0) return <p className="soft">No prizes.</p>;
  return (
    <ul className={styles.prizes} aria-label="Prizes won" tabIndex={0}>
      {prizes.map((name, index) => (
        <li key={index}>
          <PrizeIcon name={name} /> {name} <b>{dollars(findPrize(name).worth)}</b>
        </li>
      ))}
    </ul>
  );
}

export function PrizeTable(): ReactNode {
  return (
    <table className={styles.table}>
      <thead>
        <tr>
          {['Number', 'Prize', 'Worth', 'Cost'].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {PRIZES.map(({ number, name, worth, cost }) => (
          <tr key={number}>
            <td>{number}</td>
            <td>
              <PrizeIcon name={name} /> {name}
            </td>
            <td>{dollars(worth)}</td>
            <td>{dollars(cost)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
