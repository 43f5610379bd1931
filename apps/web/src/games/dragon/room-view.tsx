import { isSnapshotOf } from '@fairground/protocol';
import type { Facing } from '@fairground/games/dragon/spec.ts';
import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { rememberedStore, useStore } from '../../arcade/store.ts';
import { keptStore } from '../../replay/kept-store.ts';
import { RematchButton } from '../../room/ending.tsx';
import { membersOf } from '../../room/seating.ts';
import { useRoomState } from '../../room/use-snapshot.ts';
import { Stage } from '../../stage/stage.tsx';
import { Button } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { useMedia } from '../../ui/use-media.ts';
import type { RoomViewProps } from '../cabinet.ts';
import { followedDragon } from './camera.ts';
import { Ending, endTitle, NextFlight } from './ending.tsx';
import { Company, Hud } from './hud.tsx';
import { KEYBOARD_INSTRUCTIONS, TOUCH_INSTRUCTIONS } from './instructions.ts';
import { MessageBox } from './message-box.tsx';
import { createDragonRenderer } from './renderer.ts';
import { playCavern, playEvent } from './sounds.ts';

const CONTROLS = { up: 'Up', down: 'Down', left: 'Left', right: 'Right', fire: 'Fire' };

const instructionsRead = rememberedStore('dragon-instructions-read', z.boolean(), false);
const useChoice = keptStore<number | undefined>(undefined);
const useAsking = keptStore(false);

export default function DragonRoomView(props: RoomViewProps): ReactNode {
  const { room, seat } = props;
  const state = useRoomState(room);
  const choice = useChoice();
  const chosen = useStore(choice);
  const [renderer] = useState(() => createDragonRenderer(choice.get));
  const [facing, setFacing] = useState<Facing>('right');
  const asking = useAsking();
  const isAsked = useStore(asking);
  // A tournament's clock would not wait for the reading.
  const isNewcomer = !useStore(instructionsRead) && seat !== undefined && !state.result && !state.tournament;
  const isExplaining = isNewcomer || isAsked;
  const instructions = useMedia('(pointer: coarse)') ? TOUCH_INSTRUCTIONS : KEYBOARD_INSTRUCTIONS;

  const hide = (): void => {
    if (isNewcomer) instructionsRead.set(true);
    asking.set(false);
  };
  const toggle = (): void => (isExplaining ? hide() : asking.set(true));
  const hasVoted = state.seats[seat ?? -1]?.ready ?? false;
  const [confirmingMatchId, setConfirmingMatchId] = useState<string>();
  const isSoloRun = !state.result && membersOf(state).length === 1;
  /** With others it is a vote, which the same control withdraws. Alone, it asks first if an egg would be lost. */
  const restart = (): void => {
    const { snapshot } = room;
    if (isSoloRun && isSnapshotOf(snapshot, 'dragon') && snapshot.view.score > 0)
      setConfirmingMatchId(state.matchId);
    else void (hasVoted ? room.rematch(false) : room.act({ type: 'restart' }));
  };
  const canRestart = seat !== undefined && !room.closed && !state.tournament;

  return (
    <Stage
      {...props}
      game="dragon"
      label="A dragon in a cavern, with eggs in nests and a map of what has been explored"
      renderer={renderer}
      controls={CONTROLS}
      isOut={({ view }, index) => view.life[index] === 0}
      waiting={isNewcomer}
      shortcuts={{ i: toggle, ...(canRestart && { r: restart }) }}
      onEvent={playEvent}
      onScene={(scene) => {
        const dragon = followedDragon(scene.view, seat, chosen);
        if (!dragon) return;
        if (dragon.facing !== facing) setFacing(dragon.facing);
        playCavern(scene, Math.hypot(dragon.vx, dragon.vy));
      }}
      hud={<Hud room={room} seat={seat} chosen={chosen} />}
      tools={
        <>
          <Button
            variant="quiet"
            icon="info"
            iconOnly="always"
            title="Instructions (I)"
            aria-pressed={isExplaining}
            onClick={toggle}
          >
            Instructions
          </Button>
          {canRestart && (
            <Button
              variant="quiet"
              icon="restart"
              iconOnly="always"
              title="Restart (R)"
              aria-pressed={hasVoted}
              onClick={restart}
            >
              Restart
            </Button>
          )}
        </>
      }
      endTitle={isSnapshotOf(room.snapshot, 'dragon') ? endTitle(room.snapshot) : undefined}
      ending={
        <>
          <Ending room={room} />
          {canRestart && <NextFlight room={room} />}
        </>
      }
      again={
        hasVoted ? (
          <>
            <RematchButton room={room} seat={seat} />
            <Button onClick={restart}>Withdraw (R)</Button>
          </>
        ) : (
          canRestart && (
            <>
              <Button variant="primary" onClick={restart}>
                Same cavern (R)
              </Button>
              {state.options.cavern === 'random' && (
                <Button onClick={() => void room.rematch()}>New cavern</Button>
              )}
            </>
          )
        )
      }
    >
      <Company room={room} seat={seat} chosen={chosen} onChoose={choice.set} />
      {isExplaining && <MessageBox text={instructions} side={facing} onExpire={hide} />}
      {isSoloRun && confirmingMatchId === state.matchId && (
        <Confirm
          question="Restart this flight?"
          warning="You start again in the same cavern, without the eggs that you have eaten."
          answer="Restart"
          send={() => room.act({ type: 'restart' })}
          onClose={() => setConfirmingMatchId(undefined)}
        />
      )}
    </Stage>
  );
}
