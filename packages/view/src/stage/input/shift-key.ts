import type { HeldKeys } from './held-keys.ts';

const SOURCE = 'Shift';

/**
 * Shift is `special`, but it is also half of `?` and of Shift+Tab, and nothing tells which while it is down. So it
 * counts when it is let go, unless a key that is not the game's was pressed meanwhile.
 */
export class ShiftKey {
  private state: 'up' | 'down' | 'typing' = 'up';

  constructor(private readonly held: HeldKeys) {}

  press(): void {
    // Some systems repeat it.
    if (this.state === 'up') this.state = 'down';
  }

  release(): void {
    if (this.state === 'down') {
      this.held.hold(SOURCE, ['special']);
      this.held.release(SOURCE);
    }
    this.reset();
  }

  /** A key that is not the game's went down. */
  noteTyping(): void {
    if (this.state === 'down') this.state = 'typing';
  }

  /** Forgets a press without counting it. */
  reset(): void {
    this.state = 'up';
  }
}
