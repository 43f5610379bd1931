import { KEYS } from '@fairground/protocol';
import { use, useEffect, useEffectEvent, useMemo, useRef, type ReactNode } from 'react';
import { useIsMonitor } from '../common/monitor-mode.ts';
import { useShortcuts } from '../keys/shortcut.ts';
import { useRoomState, type Controls, type SnapshotSource } from '../match/source.ts';
import { IconButton } from '../ui/button.tsx';
import { FullScreenButton, FullScreenContext, toggleFullScreen } from './hud/full-screen.tsx';
import { Interruption } from './hud/interruption.tsx';
import { Latency } from './hud/latency.tsx';
import { OutNotice } from './hud/out-notice.tsx';
import { Countdown, GameOver, pressHighlighted } from './hud/overlays.tsx';
import { TimeLeft } from './hud/time-left.tsx';
import { useLink } from './hud/use-link.ts';
import { usePause } from './hud/use-pause.ts';
import { readGamepads } from './input/gamepad.ts';
import { HeldKeys } from './input/held-keys.ts';
import { readKeyboard } from './input/keyboard.ts';
import { TouchControls, type KeyLabels } from './input/touch-controls.tsx';
import type { FieldSnapshot } from './render/renderer.ts';
import styles from './stage.module.css';

export interface StageFrameProps<S extends FieldSnapshot> {
  source: SnapshotSource<S>;
  controls: Controls | undefined;
  /** The keys that the game uses. The same object on every render. */
  keys: KeyLabels;
  /** Whether a seat has no life left. */
  isOut: (snapshot: S, seat: number) => boolean;
  /** Stands above the frame: scores, lives and the like. */
  hud?: ReactNode;
  /** More buttons, beside pause and full screen. */
  tools?: ReactNode;
  /** More shortcuts, by lower-case letter. */
  shortcuts?: Record<string, () => void>;
  /** While true, solo play is paused with no pause screen, as when the game is showing its instructions. */
  waiting?: boolean;
  /** The end screen's heading, and what goes under it. */
  endTitle?: string;
  ending?: ReactNode;
  /** Buttons in place of the end screen's Play again, for a game with more than one way to go on. Enter presses the primary one. */
  again?: ReactNode;
  /** Laid over the frame, which is their containing block and size container (`cqw`, `cqh`). */
  children?: ReactNode;
}

interface Picture {
  picture: ReactNode;
  /** Its width over its height. */
  aspect: number;
  /** It takes the screen's shape instead. */
  fills?: boolean;
}

/** All that stands around a real-time game's picture: its input, pause, countdown and end screen. */
export function StageFrame<S extends FieldSnapshot>(props: StageFrameProps<S> & Picture): ReactNode {
  const { source, controls, keys, waiting = false, endTitle = 'Game over' } = props;
  const state = useRoomState<FieldSnapshot>(source);
  const seat = controls?.seat;
  const stage = useRef<HTMLElement>(null);
  const isSeated = seat !== undefined;
  const isLive = !source.playback;
  const outerScreen = use(FullScreenContext);
  // A replay's page has a full screen button of its own.
  const canFillScreen = (isLive || outerScreen !== undefined) && document.fullscreenEnabled;
  const isMonitor = useIsMonitor();
  const isOver = state.phase === 'over';
  const isSteering = isSeated && !isOver;
  const hasLink = isLive && !isMonitor;
  const link = useLink(source, seat, hasLink);
  const pause = usePause(controls, state, waiting);
  const togglePause = pause.toggle;
  const isCountingDown = state.phase === 'waiting' && pause.reasons.size === 0 && !link.isDown;
  const isOut = (index: number): boolean => props.isOut(source.snapshot, index);
  const held = useMemo(
    () =>
      new HeldKeys(
        KEYS.filter((key) => keys[key]),
        (pressed) => controls?.input(pressed),
      ),
    [controls, keys],
  );

  useEffect(() => {
    if (!isSteering) return undefined;
    // A new match knows of no keys, so a gamepad's must be sent afresh.
    held.releaseAll();
    const stop = readKeyboard(held);
    return () => {
      stop();
      held.releaseAll();
    };
  }, [held, isSteering, state.matchId]);

  const goOn = (): void => pressHighlighted(stage.current);
  const onStart = useEffectEvent(() => (isOver ? goOn() : togglePause?.()));
  useEffect(() => (isSeated ? readGamepads(held, () => onStart()) : undefined), [held, isSeated]);

  const fullScreen = (): void => toggleFullScreen((outerScreen ?? stage).current);
  useShortcuts({
    ...(canFillScreen && { f: fullScreen }),
    ...(togglePause && { p: togglePause, escape: togglePause }),
    ...(controls && { q: controls.close }),
    ...(isSeated && isOver && { enter: goOn }),
    ...props.shortcuts,
  });

  return (
    <section
      ref={stage}
      className={styles.stage}
      style={{ '--aspect': props.aspect }}
      aria-label="Game"
      data-phase={state.phase}
      data-seated={isSeated}
      data-party={state.party}
      data-fills={props.fills ?? false}
    >
      <div className={styles.bar}>
        <div className={styles.hud}>{props.hud}</div>
        {state.timeLimitTicks !== undefined && <TimeLeft source={source} limitTicks={state.timeLimitTicks} />}
        {hasLink && <Latency {...link} />}
        {props.tools}
        {togglePause && (
          <IconButton
            icon={pause.reasons.has('player') ? 'play' : 'pause'}
            label="Pause"
            shortcut="P"
            aria-pressed={pause.reasons.has('player')}
            onClick={togglePause}
          />
        )}
        {canFillScreen && <FullScreenButton onClick={fullScreen} />}
        {controls && (
          <span className={styles.quit}>
            <IconButton icon="close" label="Quit" shortcut="Q" onClick={controls.close} />
          </span>
        )}
      </div>
      <div className={styles.field}>
        <div className={styles.frame}>
          {props.picture}
          {props.children}
          {isSteering && state.seats.length > 1 && <OutNotice source={source} isOut={() => isOut(seat)} />}
          {isCountingDown && <Countdown key={`${state.matchId} ${state.epoch}`} source={source} />}
          {!isOver && (
            <Interruption
              source={source}
              controls={controls}
              pause={pause}
              isLinkDown={link.isDown}
              isOut={isOut}
            />
          )}
          {isOver && (
            <GameOver source={source} controls={controls} title={endTitle} again={props.again}>
              {props.ending}
            </GameOver>
          )}
        </div>
      </div>
      {isSteering && <TouchControls held={held} labels={keys} />}
    </section>
  );
}
