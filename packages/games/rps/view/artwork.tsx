import type { ReactNode } from 'react';
import { HandShape } from './board/hand.tsx';

const RAY_ANGLES = Array.from({ length: 12 }, (_, ray) => ray * 30);

export function Artwork(): ReactNode {
  return (
    <svg viewBox="0 0 320 240" aria-hidden="true">
      <rect width="320" height="240" fill="#4a1257" />
      <g transform="translate(160 108)">
        {RAY_ANGLES.map((angle) => (
          <path key={angle} d="m0 0 240-32v64z" fill="#7c1d6f" transform={`rotate(${angle})`} />
        ))}
        <circle r="74" fill="#ff5c9d" opacity=".35" />
        <path
          d="m0-58 11 33 32-17-15 31 34 11-34 11 16 33-33-18L0 60l-11-34-32 17 15-32-34-11 34-11-17-33 34 19z"
          fill="#ffd166"
        />
        <circle r="17" fill="#fff6ea" />
      </g>
      <g color="#ff7ab0" transform="translate(-8 6) rotate(10) scale(1.35)">
        <HandShape move="scissors" />
      </g>
      <g color="#6fe3ff" transform="translate(328 6) rotate(-10) scale(-1.35 1.35)">
        <HandShape move="paper" />
      </g>
      <g color="#5df2a8" transform="translate(88 252) rotate(-90) scale(1.35)">
        <HandShape move="rock" />
      </g>
    </svg>
  );
}
