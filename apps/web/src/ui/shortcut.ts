import { use, useEffect, useEffectEvent } from 'react';
import { MonitorContext } from '../tv/monitor-mode.ts';

const NOT_FOR_TYPING = ['checkbox', 'radio', 'button', 'submit', 'range'];

/** Whether a key press belongs to a text field, a dialog or the browser, and so not to the game. */
export function isForSomethingElse(event: KeyboardEvent): boolean {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return true;
  if (target instanceof HTMLInputElement) return !NOT_FOR_TYPING.includes(target.type);
  return target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
}

/** Runs the handler for a typed character, given in lower case. It follows the letter, not the key's place. */
export function useShortcuts(handlers: Record<string, () => void>): void {
  const monitor = use(MonitorContext);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (monitor || event.repeat || isForSomethingElse(event)) return;
    const handler = handlers[event.key.toLowerCase()];
    if (!handler) return;
    event.preventDefault();
    handler();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
