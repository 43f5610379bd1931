import { lazy, type ComponentType } from 'react';

/** Sent to the window when a part of the page fails to load. */
export const LOAD_FAILED = 'fairground:load-failed';

/** React's `lazy`, but a part that fails to load stays pending, while the app reloads the page. */
export function onDemand<Props>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  return lazy(() => load().catch(() => new Promise<never>(() => dispatchEvent(new Event(LOAD_FAILED)))));
}
