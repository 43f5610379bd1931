/** The controls that each key presses. */
const PRESSED_BY: Partial<Record<string, string>> = {
  ' ': 'button, summary, [type=checkbox], [type=radio]',
  Enter: 'a, button, summary',
};

function isPressedBy(key: string, target: EventTarget | null): target is HTMLElement {
  const selector = PRESSED_BY[key];
  return selector !== undefined && target instanceof HTMLElement && target.matches(selector);
}

let isTabbing = false;
let tabbedTo: EventTarget | null = null;

/** Call it once, before the first key press. */
export function trackFocus(): void {
  addEventListener('keydown', ({ key }) => (isTabbing = key === 'Tab'), { capture: true });
  for (const name of ['keyup', 'pointerdown'])
    addEventListener(name, () => (isTabbing = false), { capture: true });
  addEventListener('pointerdown', () => (tabbedTo = null), { capture: true });
  addEventListener('focusin', ({ target }) => (tabbedTo = isTabbing ? target : null), { capture: true });
}

/**
 * Whether Space or Enter is meant for the control that has the focus. It is only if Tab led there: a click, or the
 * closing of a dialog, also leaves the focus on a control, and the key is then meant for the game.
 */
export function pressesControl({ key, target }: KeyboardEvent): boolean {
  return target === tabbedTo && isPressedBy(key, target);
}

/** Call it when the game takes a key, so that neither this press nor a later Space reaches a control. */
export function blurControl(): void {
  const { activeElement } = document;
  if (isPressedBy(' ', activeElement)) activeElement.blur();
}
