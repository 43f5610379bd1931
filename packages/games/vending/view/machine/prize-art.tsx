import type { ReactNode } from 'react';
import type { Prize } from '../../spec.ts';

const KEY_COLUMNS = [-24, -15.5, -7, 1.5, 10, 18.5];

/** Each is centred on the origin, and fits 64 by 64. */
const DRAWINGS: Record<Prize['name'], ReactNode> = {
  Pen: (
    <g transform="rotate(38)">
      <path d="M-6 14h12l1.5 7L0 35l-7.5-14z" fill="#ffd166" />
      <path d="M0 33V23" strokeWidth="1.5" />
      <rect x="-7" y="-34" width="14" height="49" rx="6" fill="#3f8cff" />
      <path d="M-3-28v14M-3-1v10" stroke="#bfdcff" />
      <path d="M-7-10H7v5H-7zM7-29h5v17l-5-2z" fill="#ffd166" />
    </g>
  ),
  Book: (
    <g transform="rotate(-7)">
      <rect x="-21" y="-22" width="43" height="49" rx="5" fill="#fff6df" />
      <path d="M-16-28h38v47h-38a5 5 0 0 0-5 4v-46a5 5 0 0 1 5-5z" fill="#2fcf8f" />
      <path d="M-13-28v47" />
      <path
        d="m4.5-17 3.2 7 7.5.8-5.6 5 1.6 7.5L4.5-.5l-6.7 3.8 1.6-7.5-5.6-5 7.5-.8z"
        fill="#ffd166"
        strokeWidth="1.5"
      />
      <path d="M-3 10h15" stroke="#d8ffee" />
      <path d="M6 20h8v13l-4-3-4 3z" fill="#ff5c7a" strokeWidth="1.5" />
    </g>
  ),
  DVD: (
    <>
      <circle r="27" fill="#e4defa" />
      <g stroke="none">
        <path d="M0 0 7-25a26 26 0 0 1 11 6.5zM0 0l-7 25a26 26 0 0 1-11-6.5z" fill="#ff8ac2" />
        <path d="m0 0 18-18.5A26 26 0 0 1 24-10zM0 0l-18 18.5A26 26 0 0 1-24 10z" fill="#ffe27a" />
        <path d="m0 0 24-10a26 26 0 0 1 2 10zM0 0l-24 10a26 26 0 0 1-2-10z" fill="#6fe3ff" />
      </g>
      <circle r="27" fill="none" />
      <circle r="10" fill="#fff" strokeWidth="1.5" />
      <circle r="3.5" fill="#150a24" />
      <path d="M-19-8A21 21 0 0 1-8-19" stroke="#fff" fill="none" />
    </>
  ),
  Mouse: (
    <g transform="rotate(14)">
      <path d="M0-19c0-16-12-6-20-9" fill="none" stroke="#9a8cd0" strokeWidth="3" />
      <rect x="-17" y="-20" width="34" height="49" rx="17" fill="#ff9a3d" />
      <path d="M-17 1v-4a17 17 0 0 1 34 0v4q-17 5-34 0z" fill="#fff6df" />
      <path d="M0-20V3" />
      <rect x="-3.5" y="-14" width="7" height="11" rx="3.5" fill="#ff5c7a" strokeWidth="2" />
      <path d="M-11 10q0 8 5 11" stroke="#ffdcb8" fill="none" />
    </g>
  ),
  Keyboard: (
    <g transform="rotate(-12)">
      <rect x="-30" y="-14" width="60" height="34" rx="5" fill="#6140c9" />
      <rect x="-30" y="-18" width="60" height="34" rx="5" fill="#a583ff" />
      <g stroke="none" fill="#fff">
        {[-13, -4.5].flatMap((y) =>
          KEY_COLUMNS.map((x) => (
            <rect key={`${x},${y}`} x={x - 0.5} y={y} width="6.5" height="6.5" rx="1.5" />
          )),
        )}
        <rect x="-16" y="4" width="32" height="7" rx="1.5" />
        <rect x="-24.5" y="4" width="6.5" height="7" rx="1.5" fill="#ff5c7a" />
        <rect x="18" y="4" width="6.5" height="7" rx="1.5" fill="#ffd166" />
      </g>
    </g>
  ),
};

export function PrizeArt({ name, transform }: { name: Prize['name']; transform?: string }): ReactNode {
  return (
    <g transform={transform} stroke="#150a24" strokeWidth="2.5" strokeLinejoin="round" strokeLinecap="round">
      {DRAWINGS[name]}
    </g>
  );
}

export function PrizeIcon({ name }: { name: Prize['name'] }): ReactNode {
  return (
    <svg viewBox="-34 -34 68 68" width="2.25em" height="2.25em" aria-hidden="true">
      <PrizeArt name={name} />
    </svg>
  );
}

export function Coin({ transform }: { transform?: string }): ReactNode {
  return (
    <g transform={transform}>
      <circle r="14" fill="#ffd166" stroke="#9a5b00" strokeWidth="2" />
      <path d="m0-8 2.4 5.2 5.6.6-4.2 3.8L5 7.2 0 4.3l-5 2.9 1.2-5.6L-8-2.2l5.6-.6z" fill="#c98200" />
    </g>
  );
}
