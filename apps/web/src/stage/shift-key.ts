import type { HeldKeys } from './held-keys.ts';

/** Somebody whose hands were on the game's keys this recently is playing, and not typing. */
const PLAYING_MS = 600;
/** Longer than a typist holds Shift before the key that goes with it. */
const TYPING_MS = 400;
const SOURCE = 'Shift';

/**
 * Shift is `special`, but it is also half of `?` and of Shift+Tab. In the thick of play it counts at once. Otherwise it
 * counts when it is let go, held on or joined by a game key, and not at all if some other key joins it.
 */
export class ShiftKey {
  private isDown = false;
  private playedAt = -Infinity;
  private doubt: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly held: HeldKeys) {}

  press(): void {
    // Some systems repeat it.
    if (this.isDown) return;
    this.isDown = true;
    if (this.held.isAnyHeld || performance.now() - this.playedAt < PLAYING_MS) this.count();
    else this.doubt = setTimeout(() => this.count(), TYPING_MS);
  }

  release(): void {
    if (this.doubt) this.count();
    this.reset();
  }

  /** A game key went down or up. */
  notePlay(): void {
    this.playedAt = performance.now();
    if (this.doubt) this.count();
  }

  /** A key that is not the game's went down. */
  noteTyping(): void {
    this.endDoubt();
  }

  /** Forgets a press without counting it. */
  reset(): void {
    this.endDoubt();
    this.isDown = false;
    this.held.release(SOURCE);
  }

  private count(): void {
    this.endDoubt();
    this.held.hold(SOURCE, ['special']);
  }

  private endDoubt(): void {
    clearTimeout(this.doubt);
    this.doubt = undefined;
  }
}
