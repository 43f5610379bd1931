import type { ReactNode } from 'react';
import type { Shape } from './render/figures.ts';

/** Shapes, inside an `<svg>`. */
export function Figure({ shapes, transform }: { shapes: Shape[]; transform?: string }): ReactNode {
  return (
    <g transform={transform} strokeLinecap="round" strokeLinejoin="round">
      {shapes.map(([path, color, width], index) => (
        <path
          key={index}
          d={path}
          fill={width ? 'none' : color}
          stroke={width ? color : undefined}
          strokeWidth={width}
        />
      ))}
    </g>
  );
}
