import { isSnapshotOf, type GameId, type Snapshot, type SnapshotOf } from '@fairground/protocol';
import { rpsCommentary } from '../rps/commentary.ts';
import { vendingCommentary } from '../vending/commentary.ts';

/**
 * The lines that a game adds for what changed between two snapshots of one match. `before` is undefined for the
 * first, and snapshots between the two may have been skipped. `mySeat` is set for a player.
 */
type GameText<Id extends GameId> = (
  before: SnapshotOf<Id> | undefined,
  now: SnapshotOf<Id>,
  mySeat?: number,
) => string[];

/** The registry. A game with no line here gets the common commentary and its scores. */
const GAME_TEXTS: { [Id in GameId]?: GameText<Id> } = {
  rps: rpsCommentary,
  vending: vendingCommentary,
};

export function hasOwnText(game: GameId): boolean {
  return game in GAME_TEXTS;
}

export function ownText<Id extends GameId>(
  game: Id,
  before: Snapshot | undefined,
  now: SnapshotOf<Id>,
  mySeat?: number,
): string[] {
  return GAME_TEXTS[game]?.(isSnapshotOf(before, game) ? before : undefined, now, mySeat) ?? [];
}
