import type { Bot } from './bots/bot.ts';
import { markov, matcher, perceptron, rotationReader, windowed } from './bots/learning.ts';
import {
  anyMoveBot,
  bailing,
  bestOf,
  noisy,
  outguessing,
  secondGuessing,
  takingTurns,
} from './bots/scheming.ts';
import {
  ANCHORS,
  byOutcome,
  deBruijn,
  digitsOf,
  drifting,
  jumping,
  leaning,
  letters,
  lookup,
  loop,
  rarest,
  runningTotal,
} from './bots/scripted.ts';
import { expert } from './players.ts';

export interface Family {
  name: string;
  /** Bots that the expert's settings were chosen against. */
  tuning: Record<string, Bot>;
  /** Bots that are only ever measured. Keep them out of any tuning. */
  heldOut: Record<string, Bot>;
}

const PROSE = `The fair comes to the meadow by the river in the last week of summer. All afternoon the lorries
turn in at the gate, and by evening there is a wheel standing higher than the church. The children count their
coins twice and then spend them all at the first stall. Their parents say that the games are fixed, and play them
anyway. There is a woman who guesses your age, a man who sells toffee from a copper pan, and a machine that is said
to know what you will do before you do it. Nobody believes this until they have lost to it three times running, and
then they go and fetch a friend. When the lights go out, the people walk home along the water with paper hats and
goldfish, arguing about what they should have done. In the morning there is nothing left but rings of yellow grass,
and a few tickets blowing against the hedge. It will be a whole year before the music starts again, and by then
everybody will have thought of a plan that cannot possibly fail, and will have told it to everybody else in town.`;

const { rock, own, other, sum, difference, ownTwo, olderSum, olderOther, clock } = ANCHORS;
const frequency = markov([0]);
const beatLast = leaning(other, [0, 1, 0]);
const matchers = [matcher('own', 20), matcher('other', 20), matcher('both', 20)];
const simpletons = [loop([0]), loop([1]), loop([2]), beatLast, leaning(own, [0, 1, 0]), frequency];

export const POPULATION: readonly Family[] = [
  {
    name: 'Fixed and cyclic',
    tuning: {
      rock: loop([0]),
      cycle: loop([0, 1, 2]),
      'de Bruijn 4': deBruijn(4),
      prose: letters(PROSE),
      digits: digitsOf(7n ** 1200n),
    },
    heldOut: {
      'de Bruijn 5': deBruijn(5),
      'prose in capitals': letters(PROSE.toUpperCase()),
      'sloppy phrase': noisy(loop([0, 0, 1, 2, 1, 1, 0]), 0.4),
    },
  },
  {
    name: 'Biased',
    tuning: {
      random: anyMoveBot,
      'fond of paper': leaning(rock, [1, 2.5, 1]),
      'never repeats': leaning(own, [0, 1, 1]),
      'seldom repeats': leaning(own, [1, 3, 3]),
      'evens out its moves': noisy(rarest('own', 0), 0.3),
      'drifting bias': drifting(rock, 0.1),
      'drifting answer': drifting(other, 0.15),
      'jumping sum': jumping(sum, 0.4, 0.01),
      'jumping rotation': jumping(own, 0.3, 0.03),
    },
    heldOut: {
      'slightly fond of rock': leaning(rock, [4, 3, 3]),
      'never scissors': leaning(rock, [1, 1, 0]),
      'drifting sum': drifting(sum, 0.1),
      'jumping bias': jumping(rock, 0.5, 0.02),
      'sloppy clock': leaning(clock, [2, 1, 1]),
    },
  },
  {
    name: 'Reactive',
    tuning: {
      'beats the last move': beatLast,
      'win-stay, lose-shift': noisy(byOutcome([2, 1, 0]), 0.4),
      'sum of two rounds ago': leaning(olderSum, [3, 1, 1]),
      'sum of its last two': leaning(ownTwo, [1, 3, 1]),
      'table of two rounds': noisy(lookup(2), 0.2),
    },
    heldOut: {
      'late copier': leaning(olderOther, [4, 1, 1]),
      difference: leaning(difference, [1, 1, 3]),
      'running total': runningTotal,
      'table of one round': noisy(lookup(1), 0.5),
    },
  },
  {
    name: 'Frequency',
    tuning: {
      frequency,
      'fading frequency': markov([0], { decay: 0.95, answer: 'beatLikeliest' }),
      'last 20 moves': windowed(20),
      'expects evening out': rarest('other', 1),
      'expects the rarest rotation': bailing(rotationReader('rarest'), 40),
    },
    heldOut: {
      'last 7 moves': windowed(7),
      'sampled frequency': markov([0], { decay: 0.8, answer: 'beatSample' }),
      'expects the commonest rotation': rotationReader('commonest', 0.98),
    },
  },
  {
    name: 'Markov',
    tuning: {
      'order 1': markov([1], { answer: 'beatLikeliest' }),
      'order 2, noisy recall': markov([2], { decay: 0.9, answer: 'beatNoisy' }),
      'order 1 on rounds': markov([1], { view: 'both' }),
      'order 2 on rounds': markov([2, 1, 0], { view: 'both', answer: 'beatLikeliest' }),
      'order 5': markov([5]),
      'surest of orders 0-3': markov([3, 2, 1, 0], { view: 'both', pool: 'surest' }),
      'order 3, bailing': bailing(markov([3, 2, 1], { pool: 'sum' }), 30),
      'perceptron of 3': perceptron(3),
    },
    heldOut: {
      'order 3, fading': markov([3], { decay: 0.8 }),
      'order 2 on itself': markov([2], { view: 'own' }),
      'order 2, sampled': markov([2], { answer: 'beatSample' }),
      'orders 0-4 added': markov([4, 3, 2, 1, 0], { view: 'both', pool: 'sum' }),
      'perceptron of 6': perceptron(6),
    },
  },
  {
    name: 'History-matching',
    tuning: {
      'matches moves': matcher('other', 30),
      'matches rounds': matcher('both', 30),
      'matches moves, earliest': matcher('other', 8, 'earliest'),
      'matches rounds, voting': matcher('both', 6, 'vote'),
      'matches, bailing': bailing(matcher('other', 12, 'vote'), 5, 0.95),
    },
    heldOut: {
      'matches itself': matcher('own', 10),
      'matches 3 moves': matcher('other', 3),
      'matches rounds, sloppily': noisy(matcher('both', 10, 'earliest'), 0.3),
    },
  },
  {
    name: 'Second-guessing',
    tuning: {
      'outguesses order 2': outguessing(markov([2])),
      'second-guesses counts': secondGuessing([frequency, markov([1]), markov([2])], [0.98]),
      'second-guesses matches': secondGuessing([...matchers, frequency], [0.9, 1]),
      'second-guesses hastily': secondGuessing([beatLast, matcher('both', 5)], [0.8]),
    },
    heldOut: {
      'outguesses a matcher': outguessing(matcher('both', 20)),
      'second-guesses everything': secondGuessing(
        [...matchers, windowed(10), frequency, markov([1], { view: 'both' }), markov([2], { decay: 0.9 })],
        [0.7, 0.97, 1],
      ),
      'second-guesses, bailing': bailing(secondGuessing([matcher('other', 20), beatLast], [0.95]), 20),
    },
  },
  {
    name: 'Strategy-switching',
    tuning: {
      'best simple plan': bestOf(simpletons, 0.95),
      'new plan every 40': takingTurns(simpletons, 40),
      'random on every other throw': takingTurns([anyMoveBot, leaning(own, [0, 1, 0])], 1),
      'best learner': bestOf([markov([1]), markov([3]), matcher('both', 10), anyMoveBot], 0.99),
    },
    heldOut: {
      'new plan every 13': takingTurns([beatLast, loop([2, 1]), anyMoveBot, byOutcome([1, 2, 0])], 13),
      'new learner every 150': takingTurns([markov([2]), windowed(12), matcher('other', 6)], 150),
      'random on every third throw': takingTurns([anyMoveBot, beatLast, leaning(sum, [1, 0, 0])], 1),
    },
  },
  { name: 'Itself', tuning: {}, heldOut: { expert } },
];
