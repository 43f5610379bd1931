import { payoff } from '../../../packages/games/rps/rules/house/move.ts';
import { ago, anyMove, type Bot, indexOfMost } from './bot.ts';

/** Plays at random for a share of the rounds. */
export function noisy(bot: Bot, share: number): Bot {
  return (random) => {
    const play = bot(random);
    return (mine, theirs) => {
      const move = play(mine, theirs);
      return random() < share ? anyMove(random) : move;
    };
  };
}

/** Plays at random while it is more than `limit` behind. */
export function bailing(bot: Bot, limit: number, decay = 1): Bot {
  return (random) => {
    const play = bot(random);
    let lead = 0;
    return (mine, theirs) => {
      lead = lead * decay + payoff(ago(mine), ago(theirs));
      const move = play(mine, theirs);
      return lead < -limit ? anyMove(random) : move;
    };
  };
}

/** Imagines `bot` in the other seat, and beats it. */
export function outguessing(bot: Bot): Bot {
  return (random) => {
    const play = bot(random);
    return (mine, theirs) => play(theirs, mine) + 1;
  };
}

/** Hands over to the next bot every `rounds`. */
export function takingTurns(bots: readonly Bot[], rounds: number): Bot {
  return (random) => {
    const plays = bots.map((bot) => bot(random));
    return (mine, theirs) =>
      plays.map((play) => play(mine, theirs))[Math.floor(mine.length / rounds) % plays.length] ?? 0;
  };
}

/** Follows whichever bot would have done best, also trying each one's move turned by `turns`. */
export function bestOf(bots: readonly Bot[], decay: number, turns: readonly number[] = [0]): Bot {
  return (random) => {
    const plays = bots.map((bot) => bot(random));
    let moves: number[] = [];
    let scores: number[] = [];
    return (mine, theirs) => {
      scores = moves.map((move, index) => (scores[index] ?? 0) * decay + payoff(move, ago(theirs)));
      moves = [];
      for (const play of plays) {
        const move = play(mine, theirs);
        for (const turn of turns) moves.push(move + turn);
      }
      return moves[indexOfMost(scores)] ?? anyMove(random);
    };
  };
}

/** Tries each bot, the answer to it and every bluff on both, scored over several horizons. */
export function secondGuessing(bots: readonly Bot[], decays: readonly number[]): Bot {
  const sides = [...bots, ...bots.map(outguessing), anyMoveBot];
  return bestOf(
    decays.map((decay) => bestOf(sides, decay, [0, 1, 2])),
    1,
  );
}

export const anyMoveBot: Bot = (random) => () => anyMove(random);
