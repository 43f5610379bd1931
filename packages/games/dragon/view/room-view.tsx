import { z } from 'fairground/game';
import {
  Button,
  Confirm,
  IconButton,
  keptStore,
  membersOf,
  RematchButton,
  rememberedStore,
  Stage,
  useMedia,
  useRoomState,
  useStore,
  type RoomViewProps,
  isContestRoom,
} from 'fairground/view';
import { useState, type ReactNode } from 'react';
import type { dragonSpec, Facing } from '../spec.ts';
import { Ending, endTitle, NextFlight } from './ending.tsx';
import { CoopOverlay, Hud } from './hud.tsx';
import { KEYBOARD_INSTRUCTIONS, TOUCH_INSTRUCTIONS } from './instructions.ts';
import { MessageBox } from './message-box.tsx';
import { followedDragon } from './render/camera.ts';
import { createDragonRenderer } from './render/renderer.ts';
import { playCavern, playEvent } from './sounds.ts';

const KEYS = { up: 'Up', down: 'Down', left: 'Left', right: 'Right', fire: 'Fire' };

const instructionsRead = rememberedStore('dragon-instructions-read', z.boolean(), false);
const useChoice = keptStore<number | undefined>(undefined);
const useAsking = keptStore(false);

export default function DragonRoomView(props: RoomViewProps<typeof dragonSpec>): ReactNode {
  const { source, controls } = props;
  const seat = controls?.seat;
  const state = useRoomState(source);
  const choice = useChoice();
  const chosen = useStore(choice);
  const [renderer] = useState(() => createDragonRenderer(choice.get));
  const [facing, setFacing] = useState<Facing>('right');
  const asking = useAsking();
  const isAsked = useStore(asking);
  // Not in a contest, whose clock does not stop for the instructions.
  const isNewcomer =
    !useStore(instructionsRead) && seat !== undefined && !state.result && !isContestRoom(state);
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
    if (isSoloRun && source.snapshot.view.score > 0) setConfirmingMatchId(state.matchId);
    else void (hasVoted ? controls?.rematch(false) : controls?.act({ type: 'restart' }));
  };
  const canRestart = seat !== undefined && !source.closed && !isContestRoom(state);

  return (
    <Stage
      {...props}
      label="A dragon in a cavern, with eggs in nests and a map of what has been explored"
      renderer={renderer}
      keys={KEYS}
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
      hud={<Hud source={source} seat={seat} chosen={chosen} />}
      tools={
        <>
          <IconButton
            icon="info"
            label="Instructions"
            shortcut="I"
            aria-pressed={isExplaining}
            onClick={toggle}
          />
          {canRestart && (
            <IconButton
              icon="restart"
              label="Restart"
              shortcut="R"
              aria-pressed={hasVoted}
              onClick={restart}
            />
          )}
        </>
      }
      endTitle={endTitle(source.snapshot)}
      ending={
        <>
          <Ending source={source} />
          {canRestart && <NextFlight source={source} />}
        </>
      }
      again={
        hasVoted ? (
          <>
            <RematchButton {...props} />
            <Button onClick={restart}>Withdraw (R)</Button>
          </>
        ) : (
          canRestart && (
            <>
              <Button variant="primary" onClick={restart}>
                Same cavern (R)
              </Button>
              {state.options.cavern === 'random' && (
                <Button onClick={() => void controls?.rematch()}>New cavern</Button>
              )}
            </>
          )
        )
      }
    >
      <CoopOverlay source={source} seat={seat} chosen={chosen} onChoose={choice.set} />
      {isExplaining && <MessageBox text={instructions} side={facing} onExpire={hide} />}
      {controls && isSoloRun && confirmingMatchId === state.matchId && (
        <Confirm
          question="Restart this flight?"
          warning="You start again in the same cavern, without the eggs that you have eaten."
          answer="Restart"
          send={() => controls.act({ type: 'restart' })}
          onClose={() => setConfirmingMatchId(undefined)}
        />
      )}
    </Stage>
  );
}
