import { chooseGame, type Game } from '@fairground/engine';
import { GAMES } from '../index.ts';

/** The rules that a new match with these options gets. */
export function rulesFor(id: string, options: object = {}): Game {
  const chosen = chooseGame(GAMES, id, options);
  if (!chosen.ok) throw new Error(chosen.error.message);
  return chosen.game;
}
