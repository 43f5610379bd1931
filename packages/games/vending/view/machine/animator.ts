import type { Draw, VendingSnapshot } from '../../spec.ts';

const FULL_PULL_MS = 2000;
const QUICK_PULL_MS = 700;
const RECENT_DRAWS = 8;

/** One go of the coins, the handle and the reel. */
export interface Pull {
  draw: Draw;
  /** The number that the reel starts on. */
  from: number;
  ms: number;
}

export interface Display {
  /** While the reel spins, this is still the snapshot from before the draw. */
  snapshot: VendingSnapshot;
  /** Only while the reel spins. */
  pull: Pull | undefined;
  /** The latest draws that have landed, newest first. */
  recent: Draw[];
}

interface AnimatorEvents {
  onDisplay(display: Display): void;
  onPull(pull: Pull): void;
  onLand(draw: Draw): void;
  reducedMotion(): boolean;
}

export function firstDisplay(snapshot: VendingSnapshot): Display {
  return { snapshot, pull: undefined, recent: snapshot.view.last ? [snapshot.view.last] : [] };
}

/** Delays a source's snapshots for the animation: a draw is known at once, but shown only when the reel stops. */
export class DrawAnimator {
  private display: Display;
  private latest: VendingSnapshot;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    first: VendingSnapshot,
    private readonly events: AnimatorEvents,
  ) {
    this.latest = first;
    this.display = firstDisplay(first);
    events.onDisplay(this.display);
  }

  receive(snapshot: VendingSnapshot): void {
    const { latest } = this;
    const { last } = snapshot.view;
    const sameMatch = snapshot.matchId === latest.matchId;
    const isNewDraw = sameMatch && last !== null && last.nonce !== latest.view.last?.nonce;
    const hurried = this.display.pull !== undefined;
    // The display never falls behind the game: whatever comes next stops the reel.
    if (isNewDraw || !sameMatch || snapshot.result) this.land();
    this.latest = snapshot;
    if (!sameMatch) this.change(firstDisplay(snapshot));
    else if (isNewDraw) this.spin(last, hurried ? QUICK_PULL_MS : FULL_PULL_MS);
    else if (!this.display.pull) this.change({ snapshot });
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private spin(draw: Draw, ms: number): void {
    const pull = { draw, from: this.display.recent[0]?.drawn ?? 1, ms };
    this.change({ pull });
    if (this.events.reducedMotion()) return this.land();
    this.events.onPull(pull);
    this.timer = setTimeout(() => this.land(), ms);
  }

  private land(): void {
    const { pull, recent } = this.display;
    if (!pull) return;
    clearTimeout(this.timer);
    this.change({
      snapshot: this.latest,
      pull: undefined,
      recent: [pull.draw, ...recent].slice(0, RECENT_DRAWS),
    });
    this.events.onLand(pull.draw);
  }

  private change(change: Partial<Display>): void {
    this.display = { ...this.display, ...change };
    this.events.onDisplay(this.display);
  }
}
