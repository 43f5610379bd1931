import type { Round } from './history.ts';
import { type Move, toMove } from './move.ts';

/** Rounds remembered move by move. This bounds the time and memory of a long match. */
export const WINDOW = 1000;

/** The latest rounds, newest first. Rounds before the match began read as rock. */
export class Past {
  readonly players = new Uint8Array(WINDOW);
  readonly houses = new Uint8Array(WINDOW);
  rounds = 0;

  player(back = 0): Move {
    return toMove(this.players[back] ?? 0);
  }

  house(back = 0): Move {
    return toMove(this.houses[back] ?? 0);
  }

  add({ player, house }: Round): void {
    this.players.copyWithin(1, 0)[0] = player;
    this.houses.copyWithin(1, 0)[0] = house;
    this.rounds++;
  }
}
