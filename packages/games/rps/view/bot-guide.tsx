import type { ReactNode } from 'react';

/** What it reads, what that means, and what it might print. */
const ROUNDS = [
  ['start', 'A new match begins.', 'rock'],
  ['scissors', 'The other threw scissors in round 1.', 'paper'],
  ['none', 'The other ran out of time in round 2.', 'rock'],
] as const;

function Picture(): ReactNode {
  return (
    <svg
      viewBox="0 0 300 240"
      role="img"
      aria-label="Three rounds. The bot reads start, and prints rock. It reads scissors, the other’s throw in round 1, and prints paper. It reads none, as the other ran out of time in round 2, and prints rock."
    >
      <g textAnchor="middle" fill="var(--text-soft)">
        <text x="55" y="22">
          It reads
        </text>
        <text x="245" y="22">
          It prints
        </text>
      </g>
      {ROUNDS.map(([read, meaning, printed], round) => (
        <g key={read} transform={`translate(0 ${34 + 68 * round})`}>
          <g fill="none" strokeWidth="1.5">
            <rect x="12" width="86" height="30" rx="6" stroke="var(--silver)" />
            <path d="M104 22h92m-7-4 7 4-7 4" stroke="var(--line-strong)" />
            <rect x="202" width="86" height="30" rx="6" stroke="var(--good)" />
          </g>
          <g textAnchor="middle">
            <text x="55" y="20" fill="var(--silver)">
              {read}
            </text>
            <text x="150" y="14">
              round {round + 1}
            </text>
            <text x="245" y="20" fill="var(--good)">
              {printed}
            </text>
          </g>
          <text x="12" y="48">
            {meaning}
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
        Your bot reads one line and prints one line, over and over. It reads <code>start</code>, and after
        that the other’s last move, or <code>none</code>. It prints <code>rock</code>, <code>paper</code> or{' '}
        <code>scissors</code>. It is not told who won, but it can remember its own moves and work that out.
      </p>
      <Picture />
      <p>
        In practice, the seeds take it through six opponents in turn. Five have a weakness to find, and throw
        at random one time in five. The sixth is the expert. Your score is rounds won less rounds lost.
      </p>
    </>
  );
}
