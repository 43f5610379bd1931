import { createStore } from '@fairground/view';

/** Whether this tab is in the middle of a match, from which a call must not take it. */
export const isPlaying = createStore(false);
