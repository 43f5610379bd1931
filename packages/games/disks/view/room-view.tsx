import { Stage, type RoomViewProps } from 'fairground/view';
import { useState, type ReactNode } from 'react';
import type { disksSpec } from '../spec.ts';
import { DiskArena } from './arena.tsx';
import { Ending, Hud } from './hud.tsx';
import { createDisksRenderer } from './renderer.ts';
import { playEngine, playEvent } from './sounds.ts';

const KEYS = { up: 'Up', down: 'Down', left: 'Left', right: 'Right' };

function Levels(props: RoomViewProps<typeof disksSpec>): ReactNode {
  const [renderer] = useState(createDisksRenderer);
  return (
    <Stage
      {...props}
      label="Ships among round green goals and spiked red hazards"
      renderer={renderer}
      keys={KEYS}
      isOut={({ view }, seat) => view.lives[seat] === 0}
      onEvent={playEvent}
      onScene={playEngine}
      hud={<Hud source={props.source} />}
      ending={<Ending source={props.source} />}
    />
  );
}

export default function DisksRoomView(props: RoomViewProps<typeof disksSpec>): ReactNode {
  return props.source.snapshot.party ? <DiskArena {...props} /> : <Levels {...props} />;
}
