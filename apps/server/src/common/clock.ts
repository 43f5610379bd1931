export interface Clock {
  /** The date, in milliseconds since 1970. */
  now(): number;
  /** Milliseconds that never jump, for measuring. */
  elapsed(): number;
  /** Returns the function that cancels it. */
  after(ms: number, callback: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};
