import { Take } from '@fairground/client';
import { KEYS, type GameId } from '@fairground/protocol';
import { use, useEffect, useEffectEvent, useMemo, useRef, type CSSProperties, type ReactNode } from 'react';
import type { RoomViewProps } from '../games/cabinet.ts';
import { useRoomState } from '../room/use-snapshot.ts';
import { MonitorContext } from '../tv/monitor-mode.ts';
import { Button } from '../ui/button.tsx';
import { useShortcuts } from '../ui/shortcut.ts';
import { FullScreenButton, toggleFullScreen } from './full-screen.tsx';
import { readGamepads } from './gamepad.ts';
import { HeldKeys } from './held-keys.ts';
import { readKeyboard } from './keyboard.ts';
import { Latency } from './latency.tsx';
import { Countdown, GameOver, Paused } from './overlays.tsx';
import { Playfield, type PlayfieldProps } from './playfield.tsx';
import styles from './stage.module.css';
import { Thumbs, type Controls } from './thumbs.tsx';
import { TimeLeft } from './time-left.tsx';
import { usePause } from './use-pause.ts';

interface StageProps<Id extends GameId> extends RoomViewProps, PlayfieldProps<Id> {
  /** A constant. */
  controls: Controls;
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
  /** Buttons in place of the end screen's Play again, for a game with more than one way to go on. */
  again?: ReactNode;
  /** Laid over the frame, which is their containing block and size container (`cqw`, `cqh`). */
  children?: ReactNode;
}

function shapeOf(view: object): CSSProperties & { '--aspect'?: number } {
  return 'width' in view && 'height' in view ? { '--aspect': Number(view.width) / Number(view.height) } : {};
}

/** The whole room view of a real-time game: its picture, input, pause, countdown and end screen. */
export function Stage<Id extends GameId>(props: StageProps<Id>): ReactNode {
  const { room, seat, onClose, renderer, controls, waiting = false, endTitle = 'Game over' } = props;
  const state = useRoomState(room);
  const stage = useRef<HTMLElement>(null);
  const isSeated = seat !== undefined;
  const isLive = !(room instanceof Take);
  // A seek replaces the stage, so a replay goes full screen with its controls instead.
  const canFillScreen = isLive && document.fullscreenEnabled;
  const monitor = use(MonitorContext);
  const isOver = state.phase === 'over';
  const isSteering = isSeated && !isOver;
  const togglePause = usePause(room, state, isSeated, waiting);
  const held = useMemo(
    () =>
      new HeldKeys(
        KEYS.filter((key) => controls[key]),
        (keys) => room.input(keys),
      ),
    [room, controls],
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

  const onStart = useEffectEvent(() => (isOver ? void room.rematch() : togglePause?.()));
  useEffect(() => (isSeated ? readGamepads(held, () => onStart()) : undefined), [held, isSeated]);

  const fullScreen = (): void => toggleFullScreen(stage.current);
  useShortcuts({
    ...(canFillScreen && { f: fullScreen }),
    ...(togglePause && { p: togglePause, escape: togglePause }),
    ...(isSeated && { q: onClose }),
    ...props.shortcuts,
  });

  return (
    <section
      ref={stage}
      className={styles.stage}
      style={shapeOf(room.snapshot.view)}
      aria-label="Game"
      data-phase={state.phase}
      data-seated={isSeated}
      data-fills={renderer.follow !== undefined}
      // A click must not leave the focus on a button, where Space would press it again instead of firing.
      onMouseDown={(event) => {
        if (event.target instanceof Element && event.target.closest('button')) event.preventDefault();
      }}
    >
      <div className={styles.bar}>
        <div className={styles.hud}>{props.hud}</div>
        <TimeLeft room={room} />
        {isLive && !monitor && <Latency />}
        {props.tools}
        {togglePause && (
          <Button
            variant="quiet"
            icon={state.pausedBy ? 'play' : 'pause'}
            iconOnly="always"
            title="Pause (P)"
            aria-pressed={state.pausedBy === 'player'}
            onClick={togglePause}
          >
            Pause
          </Button>
        )}
        {canFillScreen && <FullScreenButton onClick={fullScreen} />}
        {isSeated && (
          <span className={styles.quit}>
            <Button variant="quiet" icon="close" iconOnly="always" title="Quit (Q)" onClick={onClose}>
              Quit
            </Button>
          </span>
        )}
      </div>
      <div className={styles.field}>
        <div className={styles.frame}>
          <Playfield {...props} />
          {props.children}
          {state.phase === 'waiting' && !waiting && <Countdown key={state.matchId} room={room} />}
          {state.phase === 'paused' && !(waiting && state.pausedBy === 'player') && (
            <Paused room={room} onResume={togglePause} />
          )}
          {isOver && (
            <GameOver room={room} seat={seat} title={endTitle} again={props.again}>
              {props.ending}
            </GameOver>
          )}
        </div>
      </div>
      {isSteering && <Thumbs held={held} controls={controls} />}
    </section>
  );
}
