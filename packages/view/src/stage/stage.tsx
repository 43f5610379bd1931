import type { ReactNode } from 'react';
import { Playfield, type PlayfieldProps } from './render/playfield.tsx';
import type { FieldSnapshot } from './render/renderer.ts';
import { StageFrame, type StageFrameProps } from './stage-frame.tsx';

/** The whole room view of a real-time game: its picture, input, pause, countdown and end screen. */
export function Stage<S extends FieldSnapshot>(props: StageFrameProps<S> & PlayfieldProps<S>): ReactNode {
  const { width, height } = props.source.snapshot.view;
  return (
    <StageFrame
      {...props}
      picture={<Playfield {...props} seat={props.controls?.seat} />}
      aspect={width / height}
      fills={props.renderer.follow !== undefined}
    />
  );
}
