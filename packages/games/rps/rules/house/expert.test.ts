import { describe, expect, it } from 'vitest';
import { createExpert, type History } from './expert.ts';
import { anyMove, last, play, seeded, type Strategy } from './testing/play.ts';

const upTo = ({ player, house }: History, rounds: number) => ({
  player: player.slice(0, rounds),
  house: house.slice(0, rounds),
});

const sloppyCycle: Strategy = (random, history) =>
  random() < 0.3 ? last(history.player) + 1 : anyMove(random, history);

function favourite(moves: string) {
  const counts = [...'rps'].map((letter) => moves.split(letter).length);
  return counts.indexOf(Math.max(...counts));
}

describe('the expert', () => {
  it.each<[string, Strategy, number]>([
    ['always plays rock', () => 0, 290],
    ['cycles', (_, { player }) => player.length, 285],
    ['beats the last move of the house', (_, { house }) => last(house) + 1, 280],
    ['repeats a long phrase', (_, { player }) => Number('00121102201'[player.length % 11]), 260],
    ['counters its favourite move', (_, { house }) => favourite(house) + 1, 250],
    ['never repeats', (random, { player }) => last(player) + (random() < 0.5 ? 1 : 2), 60],
  ])('beats a player who %s', (_, player, lead) => {
    expect(play(player, createExpert(), 300).houseLead).toBeGreaterThan(lead);
  });

  it('catches up with a player who changes plan', () => {
    const player: Strategy = (_, { player, house }) => (player.length < 150 ? 0 : last(house) + 1);
    expect(play(player, createExpert(), 300).houseLead).toBeGreaterThan(250);
  });

  it('turns to random play against a player who runs a copy of it', () => {
    const copy = createExpert();
    const cheat: Strategy = (random, history) => copy(random, history) + 1;
    // Unguarded it would lose nearly all 1,000. Luck alone moves the score by about 26.
    expect(play(cheat, createExpert(), 1000).houseLead).toBeGreaterThan(-100);
  });

  it('opens with whichever move the generator draws', () => {
    const openings = [0, 0.5, 0.999].map((draw) => createExpert()(() => draw, { player: '', house: '' }));
    expect(openings).toEqual([0, 1, 2]);
  });

  it('makes the same moves after a restart as if it had lived through the match', () => {
    const { history } = play(sloppyCycle, createExpert(), 1100);
    const survivor = createExpert();
    for (let round = 0; round <= 1100; round++) {
      const move = survivor(seeded(round), upTo(history, round));
      if (round < 40 || round % 220 === 0) {
        expect(createExpert()(seeded(round), upTo(history, round))).toBe(move);
      }
    }
  });

  it('starts again when given a history that does not continue the last', () => {
    const expert = createExpert();
    const house = 'rpsspr'.repeat(5);
    expect(expert(seeded(1), { player: 'r'.repeat(30), house })).toBe(1);
    expect(expert(seeded(1), { player: 'p'.repeat(30), house })).toBe(2);
    expect(expert(seeded(1), { player: 's'.repeat(20), house: house.slice(0, 20) })).toBe(0);
  });

  it('still reads the player after 10,000 rounds', () => {
    const history = { player: 'r'.repeat(9950) + 's'.repeat(50), house: 'p'.repeat(10_000) };
    expect(createExpert()(() => 0.5, history)).toBe(0);
  });

  it('names the fault in a damaged history, and carries on', () => {
    const expert = createExpert();
    expect(() => expert(seeded(1), { player: 'rx', house: 'rr' })).toThrow('Round 2 holds "x"');
    expect(() => expert(seeded(1), { player: 'rr', house: 'r' })).toThrow('2 moves and the house 1');
    expect(expert(seeded(1), { player: 'r'.repeat(9), house: 'sprpprsps' })).toBe(1);
  });
});
