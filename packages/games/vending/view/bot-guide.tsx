import type { ReactNode } from 'react';
import { dollars, PRIZES, RANKED_GUESSES } from '../spec.ts';

const DESCRIPTION = PRIZES.map(
  ({ number, name, cost, worth }) =>
    `Number ${number}, the ${name}, costs ${dollars(cost)} and is worth ${dollars(worth)}.`,
).join(' ');

function Picture(): ReactNode {
  return (
    <svg viewBox="0 0 300 214" role="img" aria-label={DESCRIPTION}>
      <g fill="var(--text-soft)">
        <text x="10" y="24">
          number
        </text>
        <text x="70" y="24">
          Prize
        </text>
        <text x="140" y="24">
          Costs
        </text>
        <text x="188" y="24">
          Wins, if drawn
        </text>
      </g>
      {PRIZES.map(({ number, name, cost, worth }, row) => (
        <g key={number} transform={`translate(0 ${52 + 35 * row})`}>
          <circle cx="32" r="13" fill="none" stroke="var(--bulb)" strokeWidth="1.5" />
          <text x="32" y="5" textAnchor="middle" fill="var(--bulb)">
            {number}
          </text>
          <text x="70" y="5">
            {name}
          </text>
          <text x="140" y="5" fill="var(--bad)">
            {dollars(cost)}
          </text>
          <rect x="188" y="-7" width={1.4 * worth} height="14" rx="3" fill="var(--good)" />
          <text x={193 + 1.4 * worth} y="5" fill="var(--good)">
            {dollars(worth)}
          </text>
        </g>
      ))}
    </svg>
  );
}

export default function BotGuide(): ReactNode {
  return (
    <>
      <p>
        Your bot reads a line of JSON, and prints a guess on one line:{' '}
        <code>{'{"type": "guess", "number": 5}'}</code>. The machine draws a number from 1 to {PRIZES.length},
        each as likely as the others. You pay for every guess, and win the prize if the numbers are the same.
      </p>
      <Picture />
      <dl>
        <dt>
          <code>view.guesses</code>
        </dt>
        <dd>How many it has made.</dd>
        <dt>
          <code>view.score</code>
        </dt>
        <dd>Dollars won less dollars spent, over the first {RANKED_GUESSES} guesses.</dd>
        <dt>
          <code>view.last</code>
        </dt>
        <dd>
          Your last <code>guess</code>, and the number <code>drawn</code>. At first it is <code>null</code>.
        </dd>
      </dl>
      <p>
        A practice match ends after {RANKED_GUESSES} guesses. A live one goes on until the bot prints{' '}
        <code>{'{"type": "exit"}'}</code>.
      </p>
    </>
  );
}
