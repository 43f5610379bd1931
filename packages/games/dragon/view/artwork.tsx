import { useId, type ReactNode } from 'react';
import { Figure } from './figure.tsx';
import { dragonParts, eggShapes, HATCHLING, JOINTS, NEST, type Shape } from './render/figures.ts';
import { COLORS, eggColor, hideOf } from './render/palette.ts';

const FLOOR = 'M0 196l22-8 26 10 20 14 44 6 38-8 28 4 22-8h66l20-18 34-8';
const CAVE: Shape[] = [
  [
    'M34 0c16 70 14 150-6 240h52c-22-80-24-160-2-240zM196 0c20 80 16 160 0 240h44c-18-80-18-170 2-240z',
    '#0a083038',
  ],
  [
    'M0 0h320v34l-16 4-9 38-10-42-22-6-8 26-9-28-60-8-7 22-8-22-84 4-9 34-11-32-24 8-10 50-11-46-22 8z',
    '#1b1545',
  ],
  ['M0 0h320v22l-40-2-34-10-70-2-70 4-50 2-30 12-26 2z', '#0d0a24'],
  [`${FLOOR}v60H0z`, '#241c4e'],
  ['M0 216l30-4 28 16 62 6 50-6 70-4 46-6 34-14v36H0z', '#130e30'],
  [FLOOR, '#35c29a', 3],
  [
    'M14 192l-7-26 5-9 7 8 2 25zM23 190l4-36 7-8 4 10-7 36zM296 186l-6-24 4-8 7 7 2 23zM305 184l6-18 7-4v9l-7 12z',
    '#6ff0ff',
  ],
  ['M23 190l4-36 7-8-6 45zM296 186l-6-24 4-8 5 31z', '#d9fdff'],
];
const FIRE: Shape[] = [
  ['M0 0Q30-4 52-20L48-13Q66-24 78-14C94 0 76 24 56 16L60 21Q30 4 0 0z', '#ff5a2e'],
  ['M6 0Q38-2 60-13C82-18 84 14 60 11Q36 2 6 0z', COLORS.flame],
  ['M34 0Q52-2 63-7C75-8 75 7 63 6z', COLORS.white],
];

function joint(name: keyof typeof JOINTS, degrees: number): string {
  return `translate(${JOINTS[name].join(' ')}) rotate(${degrees})`;
}

export function DragonArtwork(): ReactNode {
  const id = useId();
  const parts = dragonParts(hideOf(0));
  const light = (name: string, color: string): ReactNode => (
    <radialGradient id={id + name}>
      <stop stopColor={color} stopOpacity=".7" />
      <stop offset="1" stopColor={color} stopOpacity="0" />
    </radialGradient>
  );
  return (
    <svg viewBox="0 0 320 240" aria-hidden="true">
      <radialGradient id={`${id}haze`} r=".7">
        <stop stopColor="#3b49a8" />
        <stop offset="1" stopColor="#120c34" />
      </radialGradient>
      {light('fire', COLORS.ember)}
      {light('egg', COLORS.shine)}
      <rect width="320" height="240" fill={`url(#${id}haze)`} />
      <Figure shapes={CAVE} />
      <circle cx="232" cy="92" r="78" fill={`url(#${id}fire)`} />
      <circle cx="236" cy="182" r="52" fill={`url(#${id}egg)`} />
      <Figure shapes={[...eggShapes(COLORS.ripe, true), ...NEST]} transform="translate(236 183)" />
      <Figure
        shapes={[...eggShapes(eggColor(0.1), false), ...NEST]}
        transform="translate(132 199) scale(.62)"
      />
      <g transform="translate(288 84) scale(-.85 .85) rotate(-18)">
        <Figure shapes={HATCHLING.wing} transform="translate(-4 -4)" />
        <Figure shapes={HATCHLING.jaw} transform="translate(0 5) rotate(28)" />
        <Figure shapes={HATCHLING.body} />
      </g>
      <Figure shapes={FIRE} transform="translate(172 108) rotate(-11)" />
      <g transform="translate(116 128) scale(1.38) rotate(-4)">
        <Figure shapes={parts.farWing} transform={joint('wing', 26)} />
        <g transform={joint('tail', -8)}>
          <Figure shapes={parts.tailTip} transform={joint('tailTip', 22)} />
          <Figure shapes={parts.tail} />
        </g>
        <Figure shapes={parts.body} />
        <g transform={joint('head', -16)}>
          <Figure shapes={parts.jaw} transform={joint('jaw', 32)} />
          <Figure shapes={parts.head} />
        </g>
        <Figure shapes={parts.wing} transform={joint('wing', -6)} />
      </g>
    </svg>
  );
}
