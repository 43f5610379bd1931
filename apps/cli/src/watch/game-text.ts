import { rpsSpec } from '@fairground/games/rps/spec.ts';
import { vendingSpec } from '@fairground/games/vending/spec.ts';
import { isSnapshotOf, type GameSpec, type Snapshot } from '@fairground/protocol';
import { rpsCommentary } from '../rps/commentary.ts';
import { vendingCommentary } from '../vending/commentary.ts';

/**
 * The lines that a game adds for what changed between two snapshots of one match. `before` is undefined for the
 * first, and snapshots between the two may have been skipped. `mySeat` is set for a player.
 */
type GameText<Spec extends GameSpec = GameSpec> = (
  before: Snapshot<Spec> | undefined,
  now: Snapshot<Spec>,
  mySeat?: number,
) => string[];

function textOf<Spec extends GameSpec>(spec: Spec, text: GameText<Spec>): GameText {
  return (before, now, mySeat) =>
    isSnapshotOf(now, spec) ? text(isSnapshotOf(before, spec) ? before : undefined, now, mySeat) : [];
}

/** A game with no line here gets the common commentary and its scores. */
const GAME_TEXTS: Partial<Record<string, GameText>> = {
  rps: textOf(rpsSpec, rpsCommentary),
  vending: textOf(vendingSpec, vendingCommentary),
};

export function hasOwnText(game: string): boolean {
  return game in GAME_TEXTS;
}

export function ownText(
  game: string,
  before: Snapshot | undefined,
  now: Snapshot,
  mySeat?: number,
): string[] {
  return GAME_TEXTS[game]?.(before, now, mySeat) ?? [];
}
