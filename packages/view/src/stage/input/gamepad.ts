import type { Key } from '@fairground/protocol';
import { stickKeys, type HeldKeys } from './held-keys.ts';

/** Buttons of the standard layout: the face buttons, the triggers and the cross. */
const BUTTONS: [index: number, key: Key][] = [
  [0, 'fire'],
  [7, 'fire'],
  [1, 'special'],
  [6, 'special'],
  [12, 'up'],
  [13, 'down'],
  [14, 'left'],
  [15, 'right'],
];
const START_BUTTON = 9;

function keysOf({ axes: [x = 0, y = 0], buttons }: Gamepad): Key[] {
  return [
    ...stickKeys({ x, y }),
    ...BUTTONS.filter(([index]) => buttons[index]?.pressed).map(([, key]) => key),
  ];
}

/** Gamepads send no events, so they are read once a refresh. Returns the function that stops it. */
export function readGamepads(held: HeldKeys, onStart: () => void): () => void {
  // Plain http has no gamepads in some browsers.
  if (!('getGamepads' in navigator)) return () => undefined;
  let wasStarting = true;
  let request = requestAnimationFrame(function read() {
    request = requestAnimationFrame(read);
    const pads = document.hasFocus() ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    held.hold('gamepads', pads.flatMap(keysOf));
    const isStarting = pads.some(({ buttons }) => buttons[START_BUTTON]?.pressed);
    if (isStarting && !wasStarting) onStart();
    wasStarting = isStarting;
  });
  return () => cancelAnimationFrame(request);
}
