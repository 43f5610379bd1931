import type { ReactNode } from 'react';
import type { Shape } from '../../scene/shapes.ts';

export function SvgShape({ shape, transform }: { shape: Shape; transform?: string }): ReactNode {
  return (
    <g transform={transform} fill="none" strokeLinecap="round" strokeLinejoin="round">
      {shape.map(({ path, width, ...paint }, index) => (
        <path key={index} d={path} strokeWidth={width} {...paint} />
      ))}
    </g>
  );
}
