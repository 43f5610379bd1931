import { createExpert } from '../../packages/games/rps/rules/house/expert.ts';
import { LETTERS } from '../../packages/games/rps/rules/house/history.ts';
import { ago, type Bot } from './bots/bot.ts';
import { markov } from './bots/learning.ts';

/** The expert, seated as a bot. */
export const expert: Bot = (random) => {
  const choose = createExpert();
  const history = { player: '', house: '' };
  return (mine, theirs) => {
    if (mine.length > 0) {
      history.player += LETTERS.charAt(ago(theirs));
      history.house += LETTERS.charAt(ago(mine));
    }
    return choose(random, history);
  };
};

/** The yardsticks: what followed the person's last two moves, and what followed the last two rounds. */
export const markovOnMoves: Bot = markov([2]);
export const markovOnRounds: Bot = markov([2], { view: 'both' });
