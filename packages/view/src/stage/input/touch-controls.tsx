import { KEYS, type Key } from '@fairground/protocol';
import type { PointerEvent, ReactNode } from 'react';
import { stickKeys, type HeldKeys } from './held-keys.ts';
import styles from './touch-controls.module.css';

/** The keys that a game uses, each with a word for its touch button. All four directions make a stick instead. */
export type KeyLabels = Partial<Record<Key, string>>;

const DIRECTIONS: readonly Key[] = ['up', 'down', 'left', 'right'];
const TURNS: readonly Key[] = ['left', 'right'];
/** How far the knob goes, as a share of the stick's radius. */
const KNOB_REACH = 0.55;

type Touch = PointerEvent<HTMLElement>;

interface PadProps {
  held: HeldKeys;
  className: string | undefined;
  label: string;
  /** The keys that a thumb at this place holds. */
  read: (event: Touch) => Key[];
  children: ReactNode;
}

/** Follows each thumb that lands on it until that thumb lifts, wherever it slides. */
function Pad({ held, className, label, read, children }: PadProps): ReactNode {
  const follow = (event: Touch): void => {
    if (event.currentTarget.hasPointerCapture(event.pointerId))
      held.hold(`thumb ${event.pointerId}`, read(event));
  };
  return (
    <div
      className={className}
      role="group"
      aria-label={label}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={follow}
      onLostPointerCapture={({ pointerId }) => held.release(`thumb ${pointerId}`)}
      onContextMenu={(event) => event.preventDefault()}
    >
      {children}
    </div>
  );
}

function readStick({ currentTarget: stick, clientX, clientY }: Touch): Key[] {
  const { left, top, width } = stick.getBoundingClientRect();
  const radius = width / 2;
  const tilt = { x: (clientX - left) / radius - 1, y: (clientY - top) / radius - 1 };
  const pixels = radius * Math.min(1, KNOB_REACH / Math.hypot(tilt.x, tilt.y));
  stick.style.setProperty('--tilt', `${tilt.x * pixels}px ${tilt.y * pixels}px`);
  return stickKeys(tilt);
}

function readButtons({ clientX, clientY }: Touch): Key[] {
  const touched = document.elementFromPoint(clientX, clientY)?.getAttribute('data-key');
  return KEYS.filter((key) => key === touched);
}

/** Shown only on a touch screen: under the picture when it is upright, and on either side when it is not. */
export function TouchControls({ held, labels }: { held: HeldKeys; labels: KeyLabels }): ReactNode {
  const hasStick = DIRECTIONS.every((key) => labels[key]);
  const onLeft = hasStick ? DIRECTIONS : TURNS;
  const buttons = (label: string, keys: Key[]): ReactNode =>
    keys.length > 0 && (
      <Pad held={held} className={styles.buttons} label={label} read={readButtons}>
        {keys.map((key) => (
          <span key={key} data-key={key}>
            {labels[key]}
          </span>
        ))}
      </Pad>
    );
  const used = KEYS.filter((key) => labels[key]);
  return (
    <div className={styles.touchControls}>
      {hasStick ? (
        <Pad held={held} className={styles.stick} label="Thumb stick" read={readStick}>
          <span />
        </Pad>
      ) : (
        buttons(
          'Turning buttons',
          used.filter((key) => onLeft.includes(key)),
        )
      )}
      {buttons(
        'Action buttons',
        used.filter((key) => !onLeft.includes(key)),
      )}
    </div>
  );
}
