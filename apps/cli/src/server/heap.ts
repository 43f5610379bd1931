import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // V8 would let the heap grow to four times what is in use.
  '--heap-growing-percent=30',
  // It would see a frame's objects outlive one collection, and make all later ones in the old generation.
  '--no-allocation-site-pretenuring',
  // Sharing a small collection between threads costs more CPU than it saves time.
  '--no-parallel-scavenge',
  // In MB. It is too late to set this thread's, which `npm start` does, so this is for the workers, which keep little.
  '--max-semi-space-size=1',
];

/** Suits V8's garbage collector to a server that makes many short-lived objects. docs/internals/figures.md has the figures. */
export function tuneHeap(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
}
