import { Take } from '@fairground/client';
import { isSnapshotOf, KEYS, type GameId, type SnapshotOf } from '@fairground/protocol';
import { use, useEffect, useEffectEvent, useMemo, useRef, type CSSProperties, type ReactNode } from 'react';
import type { RoomViewProps } from '../games/cabinet.ts';
import { useRoomState } from '../room/use-snapshot.ts';
import { MonitorContext } from '../tv/monitor-mode.ts';
import { Button } from '../ui/button.tsx';
import { useShortcuts } from '../ui/shortcut.ts';
import { FullScreenButton, FullScreenContext, toggleFullScreen } from './full-screen.tsx';
import { readGamepads } from './gamepad.ts';
import { HeldKeys } from './held-keys.ts';
import { Interruption } from './interruption.tsx';
import { readKeyboard } from './keyboard.ts';
import { Latency } from './latency.tsx';
import { OutNotice } from './out-notice.tsx';
import { Countdown, GameOver, pressHighlighted } from './overlays.tsx';
import { Playfield, type PlayfieldProps } from './playfield.tsx';
import styles from './stage.module.css';
import { Thumbs, type Controls } from './thumbs.tsx';
import { TimeLeft } from './time-left.tsx';
import { useLink } from './use-link.ts';
import { usePause } from './use-pause.ts';

interface StageProps<Id extends GameId> extends RoomViewProps, PlayfieldProps<Id> {
  /** A constant. */
  controls: Controls;
  /** Whether a seat has no life left. */
  isOut: (snapshot: SnapshotOf<Id>, seat: number) => boolean;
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
  const outerScreen = use(FullScreenContext);
  // A replay's page has a full screen button of its own.
  const canFillScreen = (isLive || outerScreen !== undefined) && document.fullscreenEnabled;
  const monitor = use(MonitorContext);
  const isOver = state.phase === 'over';
  const isSteering = isSeated && !isOver;
  const hasLink = isLive && !monitor;
  const link = useLink(room, seat, hasLink);
  const pause = usePause(room, state, isSeated, waiting);
  const togglePause = pause.toggle;
  const isCountingDown = state.phase === 'waiting' && pause.reasons.size === 0 && !link.isDown;
  const isOut = (index: number): boolean =>
    isSnapshotOf(room.snapshot, props.game) && props.isOut(room.snapshot, index);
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

  const goOn = (): void => pressHighlighted(stage.current);
  const onStart = useEffectEvent(() => (isOver ? goOn() : togglePause?.()));
  useEffect(() => (isSeated ? readGamepads(held, () => onStart()) : undefined), [held, isSeated]);

  const fullScreen = (): void => toggleFullScreen((outerScreen ?? stage).current);
  useShortcuts({
    ...(canFillScreen && { f: fullScreen }),
    ...(togglePause && { p: togglePause, escape: togglePause }),
    ...(isSeated && { q: onClose }),
    ...(isSeated && isOver && { enter: goOn }),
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
    >
      <div className={styles.bar}>
        <div className={styles.hud}>{props.hud}</div>
        <TimeLeft room={room} />
        {hasLink && <Latency {...link} />}
        {props.tools}
        {togglePause && (
          <Button
            variant="quiet"
            icon={pause.reasons.has('player') ? 'play' : 'pause'}
            iconOnly="always"
            title="Pause (P)"
            aria-pressed={pause.reasons.has('player')}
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
          {isSteering && state.seats.length > 1 && <OutNotice room={room} isOut={() => isOut(seat)} />}
          {isCountingDown && <Countdown key={`${state.matchId} ${state.epoch}`} room={room} />}
          {!isOver && (
            <Interruption room={room} seat={seat} pause={pause} isLinkDown={link.isDown} isOut={isOut} />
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
