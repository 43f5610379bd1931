import { type Move, type Odds, toMove } from './move.ts';
import { type Past, WINDOW } from './past.ts';

/** What one side did after the longest earlier stretches that look like the present. */
class Continuations implements Odds {
  rock = 0;
  paper = 0;
  scissors = 0;
  latest: Move | undefined;
  earliest: Move | undefined;

  read(moves: Uint8Array, places: readonly number[]): void {
    this.rock = this.paper = this.scissors = 0;
    this.latest = this.earliest = undefined;
    for (const back of places) {
      const move = toMove(moves[back] ?? 0);
      this.latest ??= move;
      this.earliest = move;
      if (move === 0) this.rock++;
      else if (move === 1) this.paper++;
      else this.scissors++;
    }
  }
}

/** Searches the past for repeats of the player's latest moves, the house's, or both. */
export class HistoryMatcher {
  readonly player = new Continuations();
  readonly house = new Continuations();
  /** For each lag, how many rounds running have equalled the round that long before. */
  private readonly runs = new Int32Array(WINDOW);
  private readonly playerMask: number;
  private readonly houseMask: number;

  constructor(compared: 'player' | 'house' | 'both') {
    this.playerMask = compared === 'house' ? 0 : 0b11;
    this.houseMask = compared === 'player' ? 0 : 0b11;
  }

  /** Call once after every round. */
  search(past: Past): void {
    const { runs, playerMask, houseMask } = this;
    const { players, houses } = past;
    const player = past.player();
    const house = past.house();
    const reach = Math.min(past.rounds, WINDOW);
    let longest = 1;
    let places: number[] = [];
    for (let lag = 1; lag < reach; lag++) {
      const differs =
        (((players[lag] ?? 0) ^ player) & playerMask) | (((houses[lag] ?? 0) ^ house) & houseMask);
      // All ones when the rounds are equal, else zero: a branch here could not be predicted.
      const run = ((runs[lag] ?? 0) + 1) & ((differs - 1) >> 31);
      runs[lag] = run;
      if (run < longest) continue;
      if (run > longest) places = [];
      longest = run;
      places.push(lag - 1);
    }
    this.player.read(players, places);
    this.house.read(houses, places);
  }
}
