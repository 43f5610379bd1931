import { KEYS, type Key } from '@fairground/protocol';

/** Turns a player's key messages, however many, into one set of keys a tick, and loses no tap. */
export class Keyboard {
  private held: readonly Key[] = [];
  /** Pressed since the last tick, though perhaps already let go. */
  private readonly pressed = new Set<Key>();
  /** The next tick has the keys of the last. */
  settled = false;

  hold(keys: readonly Key[]): void {
    for (const key of keys) if (!this.held.includes(key)) this.pressed.add(key);
    this.held = keys;
    this.settled = false;
  }

  /** Forgets taps that no tick has used, so that none made in a pause fires after it. */
  dropTaps(): void {
    this.pressed.clear();
  }

  /** The keys for the next tick, or undefined if they are those of the last. */
  next(last: readonly Key[]): Key[] | undefined {
    if (this.settled) return undefined;
    const keys = KEYS.filter((key) => {
      if (!this.pressed.has(key)) return this.held.includes(key);
      // Let go and pressed again within a tick: it is up for this one, so that the game sees a new press.
      return !last.includes(key) && this.pressed.delete(key);
    });
    this.settled = this.pressed.size === 0 && keys.every((key) => this.held.includes(key));
    const isSame = keys.length === last.length && keys.every((key, index) => key === last[index]);
    return isSame ? undefined : keys;
  }
}
