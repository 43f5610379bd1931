import type { ReactNode } from 'react';
import type { Move } from '../../spec.ts';

/** Each finger, from the little one up, as a stroke from the palm. */
const FINGERS: Record<Move, string[]> = {
  rock: ['M60 73h14', 'M60 60h20', 'M60 47h22', 'M60 34h19'],
  paper: ['m58 71 35 5', 'm58 59 48 2', 'm58 47 53-2', 'm58 35 46-6'],
  scissors: ['M60 73h13', 'M60 61h17', 'm60 48 49 7', 'm60 37 45-18'],
};
const THUMBS: Record<Move, string> = {
  rock: 'M46 35q13-1 18 16',
  paper: 'M42 36q5-13 19-22',
  scissors: 'M46 36q12 2 18 22',
};
const INK = '#150a24';
const GLOVE = '#fff6ea';

function Digit({ path }: { path: string }): ReactNode {
  return (
    <>
      <path d={path} strokeWidth="17" />
      <path d={path} strokeWidth="11" stroke={GLOVE} />
    </>
  );
}

/** A gloved hand that points right, in a box of 120 by 100. Its cuff takes the text colour. */
export function HandShape({ move }: { move: Move }): ReactNode {
  return (
    <g fill="none" stroke={INK} strokeWidth="3" strokeLinecap="round" strokeLinejoin="round">
      {FINGERS[move].map((path) => (
        <Digit key={path} path={path} />
      ))}
      <path d="M62 27H46q-14 0-22 12v29q8 12 22 12h16" fill={GLOVE} />
      <path d="M25.5 58q10 17 34.5 20.5H46q-13 0-20.5-11z" fill="#e4d3d8" stroke="none" />
      <Digit path={THUMBS[move]} />
      <circle cx="43" cy="37.5" r="9" fill={GLOVE} stroke="none" />
      <path d="M35 50h10M35 58h11" strokeWidth="2" />
      <rect x="7" y="31" width="19" height="45" rx="7" fill="currentColor" />
      <path d="M13 39v13" stroke="#fff" opacity=".7" />
    </g>
  );
}

export function Hand({ move }: { move: Move }): ReactNode {
  return (
    <svg viewBox="0 0 120 100" aria-hidden="true">
      <HandShape move={move} />
    </svg>
  );
}
