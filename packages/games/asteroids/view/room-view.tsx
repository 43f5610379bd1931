import { Stage, type RoomViewProps } from 'fairground/view';
import { useState, type ReactNode } from 'react';
import type { asteroidsSpec } from '../spec.ts';
import { AsteroidsArena } from './arena.tsx';
import { Ending, Hud } from './hud.tsx';
import { createAsteroidsRenderer } from './render/renderer.ts';
import { createSoundtrack, playEvent } from './render/sounds.ts';

const KEYS = { left: 'Left', right: 'Right', up: 'Thrust', fire: 'Fire', special: 'Jump' };

function Waves(props: RoomViewProps<typeof asteroidsSpec>): ReactNode {
  const [renderer] = useState(createAsteroidsRenderer);
  const [soundtrack] = useState(createSoundtrack);
  return (
    <Stage
      {...props}
      label="Ships among drifting rocks and flying saucers, drawn in glowing lines"
      renderer={renderer}
      keys={KEYS}
      isOut={({ view }, seat) => view.lives[seat] === 0}
      onEvent={playEvent}
      onScene={soundtrack}
      hud={<Hud source={props.source} />}
      ending={<Ending source={props.source} />}
    />
  );
}

export default function AsteroidsRoomView(props: RoomViewProps<typeof asteroidsSpec>): ReactNode {
  return props.source.snapshot.party ? <AsteroidsArena {...props} /> : <Waves {...props} />;
}
