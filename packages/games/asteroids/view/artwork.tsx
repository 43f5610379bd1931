import { useId, type ReactNode } from 'react';
import { letteringPath } from '../scene/lettering.ts';
import { glowing, PHOSPHOR, rockShape, saucerShape, shipShape, SPACE } from '../scene/shapes.ts';
import { ACCENT, FLAME_INK, SAUCER_INK } from './render/palette.ts';
import { SvgShape } from './render/svg-shape.tsx';

const ROCKS = [
  { seed: 3, x: 268, y: 196, radius: 58 },
  { seed: 8, x: 24, y: 92, radius: 36 },
  { seed: 5, x: 196, y: 74, radius: 19 },
  { seed: 12, x: 240, y: 108, radius: 15 },
  { seed: 9, x: 160, y: 214, radius: 11 },
];
const SHOTS = 'M140 138l7-4.5M176 115l7-4.5';
const DEBRIS = 'M222 80l9-11M232 86l14-5M207 104l-3 12M218 108l2 9M202 97l-8 1M240 70l3-3';

export function AsteroidsArtwork(): ReactNode {
  const id = useId();
  return (
    <svg viewBox="0 0 320 240" aria-hidden="true">
      <radialGradient id={id} r=".75">
        <stop stopColor="#0c2b30" />
        <stop offset="1" stopColor={SPACE} />
      </radialGradient>
      <rect width="320" height="240" fill={`url(#${id})`} />
      {ROCKS.map(({ seed, x, y, radius }) => (
        <SvgShape key={seed} shape={rockShape(seed, radius, 'vector')} transform={`translate(${x} ${y})`} />
      ))}
      <SvgShape shape={glowing(letteringPath('1979', 16), PHOSPHOR)} transform="translate(22 20)" />
      <SvgShape shape={saucerShape(SAUCER_INK, 'vector')} transform="translate(268 40) rotate(8)" />
      <SvgShape shape={[...glowing(SHOTS, ACCENT), ...glowing(DEBRIS, FLAME_INK)]} />
      <SvgShape
        shape={[...glowing('M-11 5L-30 0L-11 -5', FLAME_INK), ...shipShape(ACCENT, 'vector')]}
        transform="translate(92 168) rotate(-32) scale(1.6)"
      />
    </svg>
  );
}
