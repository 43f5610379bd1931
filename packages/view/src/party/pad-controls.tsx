import { KEYS, type Key } from '@fairground/protocol';
import { useEffect, useMemo, useRef, type PointerEvent, type ReactNode } from 'react';
import { HeldKeys, stickKeys } from '../stage/input/held-keys.ts';
import { readKeyboard } from '../stage/input/keyboard.ts';
import type { KeyLabels } from '../stage/input/touch-controls.tsx';
import styles from './pad-controls.module.css';

/** How far a thumb goes from the stick's centre, in CSS pixels, before it drags the centre along. */
const REACH = 44;
const BUTTONS: readonly Key[] = ['special', 'fire'];

type Touch = PointerEvent<HTMLElement>;

export function vibrate(pattern: number | number[]): void {
  // eslint-disable-next-line browsers/api -- Both are used only where the browser has them.
  if ('vibrate' in navigator && navigator.userActivation?.hasBeenActive) navigator.vibrate(pattern);
}

/** Its centre is wherever the thumb lands, so nobody has to look down to find it. */
function Stick({ held }: { held: HeldKeys }): ReactNode {
  const centre = useRef<{ pointerId: number; x: number; y: number }>(undefined);
  const follow = ({ currentTarget: zone, clientX, clientY, pointerId }: Touch): void => {
    const from = centre.current;
    if (from?.pointerId !== pointerId) return;
    const share = Math.min(1, REACH / Math.hypot(clientX - from.x, clientY - from.y));
    const [x, y] = [(clientX - from.x) * share, (clientY - from.y) * share];
    Object.assign(from, { x: clientX - x, y: clientY - y });
    const { left, top } = zone.getBoundingClientRect();
    zone.style.setProperty('--x', `${from.x - left}px`);
    zone.style.setProperty('--y', `${from.y - top}px`);
    zone.style.setProperty('--tilt', `${x}px ${y}px`);
    held.hold('stick', stickKeys({ x: x / REACH, y: y / REACH }));
  };
  return (
    <div
      className={styles.stick}
      role="group"
      aria-label="Thumb stick"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        centre.current = { pointerId: event.pointerId, x: event.clientX, y: event.clientY };
        follow(event);
      }}
      onPointerMove={follow}
      onLostPointerCapture={({ pointerId, currentTarget }) => {
        if (centre.current?.pointerId !== pointerId) return;
        centre.current = undefined;
        currentTarget.removeAttribute('style');
        held.release('stick');
      }}
    >
      <i />
      <span>Drag anywhere here</span>
    </div>
  );
}

interface PadControlsProps {
  keys: KeyLabels;
  input: (keys: readonly Key[]) => void;
}

/** A stick and large buttons that fill their parent. A keyboard works too. */
export function PadControls({ keys, input }: PadControlsProps): ReactNode {
  const held = useMemo(
    () =>
      new HeldKeys(
        KEYS.filter((key) => keys[key]),
        input,
      ),
    [keys, input],
  );
  useEffect(() => {
    const stop = readKeyboard(held);
    return () => {
      stop();
      held.releaseAll();
    };
  }, [held]);
  return (
    <div className={styles.controls} onContextMenu={(event) => event.preventDefault()}>
      <Stick held={held} />
      {BUTTONS.filter((key) => keys[key]).map((key) => (
        <div
          key={key}
          className={styles.button}
          role="button"
          data-key={key}
          onPointerDown={({ currentTarget, pointerId }) => {
            currentTarget.setPointerCapture(pointerId);
            held.hold(`thumb ${pointerId}`, [key]);
          }}
          onLostPointerCapture={({ pointerId }) => held.release(`thumb ${pointerId}`)}
        >
          {keys[key]}
        </div>
      ))}
    </div>
  );
}
