import { useEffectEvent, useLayoutEffect } from 'react';
import { useIsMonitor } from '../common/monitor-mode.ts';
import { blurControl, pressesControl } from './focus.ts';
import { keyNames } from './key-names.ts';

const NOT_FOR_TYPING = ['checkbox', 'radio', 'button', 'submit', 'range'];

/** Whether a key press belongs to a text field, a control, a dialog or the browser, and so not to the game. */
export function isForSomethingElse(event: KeyboardEvent): boolean {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return true;
  if (pressesControl(event)) return true;
  if (target instanceof HTMLInputElement) return !NOT_FOR_TYPING.includes(target.type);
  return target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
}

/** Runs the handler that a key press names, on any layout. Names are in lower case. Only `repeating` ones act again when held. */
export function useShortcuts(handlers: Record<string, () => void>, repeating: readonly string[] = []): void {
  const isMonitor = useIsMonitor();
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (isMonitor || isForSomethingElse(event)) return;
    const name = keyNames(event).find((each) => Object.hasOwn(handlers, each));
    if (name === undefined) return;
    event.preventDefault();
    if (name === ' ') blurControl();
    if (!event.repeat || repeating.includes(name)) handlers[name]?.();
  });
  // It listens before the view is painted, so that no key is lost at the start of a match.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
