import { createStream, random } from '../../packages/engine/src/index.ts';
import { type Move, payoff, toMove } from '../../packages/games/rps/rules/house/move.ts';
import type { Round } from '../../packages/games/rps/rules/house/history.ts';
import type { Bot, Random } from './bots/bot.ts';

export function seeded(seed: string, purpose: string): Random {
  const stream = createStream(seed, purpose);
  return () => random(stream);
}

/** The house's net wins over a match against a bot. */
export function spar(house: Bot, bot: Bot, throws: number, seed: string): number {
  const housePlay = house(seeded(seed, 'house'));
  const botPlay = bot(seeded(seed, 'bot'));
  const houseMoves: Move[] = [];
  const botMoves: Move[] = [];
  let lead = 0;
  while (houseMoves.length < throws) {
    const ours = toMove(housePlay(houseMoves, botMoves));
    const theirs = toMove(botPlay(botMoves, houseMoves));
    houseMoves.push(ours);
    botMoves.push(theirs);
    lead += payoff(ours, theirs);
  }
  return lead;
}

/**
 * The net wins that the house's moves would have scored in a recorded game. It is shown the rounds
 * as they were played, because those are what the person was reacting to.
 */
export function replay(house: Bot, game: readonly Round[], seed: string): number {
  const play = house(seeded(seed, 'house'));
  const houseMoves: Move[] = [];
  const personMoves: Move[] = [];
  let lead = 0;
  for (const round of game) {
    lead += payoff(play(houseMoves, personMoves), round.player);
    houseMoves.push(round.house);
    personMoves.push(round.player);
  }
  return lead;
}
