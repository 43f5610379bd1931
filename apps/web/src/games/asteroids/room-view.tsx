import { useState, type ReactNode } from 'react';
import { Stage } from '../../stage/stage.tsx';
import type { RoomViewProps } from '../cabinet.ts';
import { Ending, Hud } from './hud.tsx';
import { createAsteroidsRenderer } from './renderer.ts';
import { createSoundtrack, playEvent } from './sounds.ts';

const CONTROLS = { left: 'Left', right: 'Right', up: 'Thrust', fire: 'Fire', special: 'Jump' };

export default function AsteroidsRoomView(props: RoomViewProps): ReactNode {
  const [renderer] = useState(createAsteroidsRenderer);
  const [soundtrack] = useState(createSoundtrack);
  return (
    <Stage
      {...props}
      game="asteroids"
      label="Ships among drifting rocks and flying saucers, drawn in glowing lines"
      renderer={renderer}
      controls={CONTROLS}
      isOut={({ view }, seat) => view.lives[seat] === 0}
      onEvent={playEvent}
      onScene={soundtrack}
      hud={<Hud room={props.room} />}
      ending={<Ending room={props.room} />}
    />
  );
}
