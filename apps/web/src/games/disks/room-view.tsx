import { useState, type ReactNode } from 'react';
import { Stage } from '../../stage/stage.tsx';
import type { RoomViewProps } from '../cabinet.ts';
import { Ending, Hud } from './hud.tsx';
import { createDisksRenderer } from './renderer.ts';
import { playEngine, playEvent } from './sounds.ts';

const CONTROLS = { up: 'Up', down: 'Down', left: 'Left', right: 'Right' };

export default function DisksRoomView(props: RoomViewProps): ReactNode {
  const [renderer] = useState(createDisksRenderer);
  return (
    <Stage
      {...props}
      game="disks"
      label="Ships among round green goals and spiked red hazards"
      renderer={renderer}
      controls={CONTROLS}
      isOut={({ view }, seat) => view.lives[seat] === 0}
      onEvent={playEvent}
      onScene={playEngine}
      hud={<Hud room={props.room} />}
      ending={<Ending room={props.room} />}
    />
  );
}
