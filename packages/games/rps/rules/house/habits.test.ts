import { describe, expect, it } from 'vitest';
import { findHabits } from './habits.ts';
import { anyMove, last, play, type Strategy } from './testing/play.ts';

const habitsOf = (player: Strategy, rounds: number, seed = 1) =>
  findHabits(play(player, anyMove, rounds, seed).history);

describe('finding habits', () => {
  it('says nothing of a match too short to judge', () => {
    expect(findHabits({ player: '', house: '' })).toEqual([]);
    expect(findHabits({ player: 'rrr', house: 'psr' })).toEqual([]);
  });

  it.each([20, 10_000])('reports a favourite move once, over %i rounds', (rounds) => {
    expect(habitsOf(() => 0, rounds)).toEqual([
      {
        after: 'any',
        choices: [
          { choice: 'rock', count: rounds },
          { choice: 'paper', count: 0 },
          { choice: 'scissors', count: 0 },
        ],
        text: `Overall, played rock ${rounds} times out of ${rounds}.`,
      },
    ]);
  });

  it('reports a cycle once, not once for each move', () => {
    expect(habitsOf((_, { player }) => player.length, 20).map(({ text }) => text)).toEqual([
      'Overall, stepped up (as from rock to paper) 19 times out of 19.',
    ]);
  });

  it('reports what a player avoids', () => {
    const habits = habitsOf((random, { player }) => last(player) + (random() < 0.5 ? 1 : 2), 60);
    expect(habits.map(({ text }) => text)).toEqual([
      'Overall, never played the same move again in 59 chances.',
    ]);
  });

  it("tells wins from losses, from the player's side", () => {
    const habits = habitsOf((_, { house }) => last(house) + 1, 60);
    const favourites = habits.map(({ after, choices }) => [
      after,
      choices.find(({ count }) => count > 0)?.choice,
    ]);
    expect(Object.fromEntries(favourites)).toEqual({ win: 'repeat', loss: 'downgrade', draw: 'upgrade' });
  });

  it('finds what follows one move', () => {
    const player: Strategy = (random, history) => (last(history.player) === 1 ? 2 : anyMove(random, history));
    expect(habitsOf(player, 90)[0]?.text).toMatch(
      /^After playing paper, played scissors (\d+) times out of \1\.$/,
    );
  });

  it.each([20, 50, 300])('seldom finds any in %i random throws', (rounds) => {
    const matches = Array.from({ length: 200 }, (_, seed) => habitsOf(anyMove, rounds, seed));
    expect(matches.filter((habits) => habits.length > 0).length).toBeLessThan(24);
  });
});
