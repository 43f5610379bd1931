import type { Draw } from '@fairground/games/vending/spec.ts';
import type { SnapshotOf } from '@fairground/protocol';

type VendingSnapshot = SnapshotOf<'vending'>;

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

export interface Scene {
  /** While the reel spins, this is still the snapshot from before the draw. */
  snapshot: VendingSnapshot;
  /** Only while the reel spins. */
  pull: Pull | undefined;
  /** The latest draws that have landed, newest first. */
  recent: Draw[];
}

interface Stagehands {
  onScene(scene: Scene): void;
  onPull(pull: Pull): void;
  onLand(draw: Draw): void;
  reducedMotion(): boolean;
}

export function openingScene(snapshot: VendingSnapshot): Scene {
  return { snapshot, pull: undefined, recent: snapshot.view.last ? [snapshot.view.last] : [] };
}

/** Paces a room's snapshots for the eye. A draw is known at once, and shown when the reel stops. */
export class Show {
  private scene: Scene;
  private latest: VendingSnapshot;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    first: VendingSnapshot,
    private readonly hands: Stagehands,
  ) {
    this.latest = first;
    this.scene = openingScene(first);
    hands.onScene(this.scene);
  }

  receive(snapshot: VendingSnapshot): void {
    const { latest } = this;
    const { last } = snapshot.view;
    const sameMatch = snapshot.matchId === latest.matchId;
    const isNewDraw = sameMatch && last !== null && last.nonce !== latest.view.last?.nonce;
    const hurried = this.scene.pull !== undefined;
    // The show never falls behind the game: whatever comes next stops the reel.
    if (isNewDraw || !sameMatch || snapshot.result) this.land();
    this.latest = snapshot;
    if (!sameMatch) this.change(openingScene(snapshot));
    else if (isNewDraw) this.spin(last, hurried ? QUICK_PULL_MS : FULL_PULL_MS);
    else if (!this.scene.pull) this.change({ snapshot });
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private spin(draw: Draw, ms: number): void {
    const pull = { draw, from: this.scene.recent[0]?.drawn ?? 1, ms };
    this.change({ pull });
    if (this.hands.reducedMotion()) return this.land();
    this.hands.onPull(pull);
    this.timer = setTimeout(() => this.land(), ms);
  }

  private land(): void {
    const { pull, recent } = this.scene;
    if (!pull) return;
    clearTimeout(this.timer);
    this.change({
      snapshot: this.latest,
      pull: undefined,
      recent: [pull.draw, ...recent].slice(0, RECENT_DRAWS),
    });
    this.hands.onLand(pull.draw);
  }

  private change(change: Partial<Scene>): void {
    this.scene = { ...this.scene, ...change };
    this.hands.onScene(this.scene);
  }
}
