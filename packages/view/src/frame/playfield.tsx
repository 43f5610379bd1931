import type { ReactNode } from 'react';
import { Playfield as Canvas, type PlayfieldProps } from '../stage/render/playfield.tsx';
import type { FieldSnapshot } from '../stage/render/renderer.ts';

/** A real-time game's picture, smoothed between frames. The page around it supplies the keys, the pause and the end screen. */
export function Playfield<S extends FieldSnapshot>(
  props: PlayfieldProps<S> & { controls?: { seat: number } },
): ReactNode {
  return <Canvas {...props} seat={props.controls?.seat} />;
}
