import { expect, test } from 'vitest';
import { pickPairing } from './pick-pairing.ts';

/** Each match is its players' ranks, as a word such as `14`, which is also its room's id. */
function playing(format, ...matches) {
  const entrants = [1, 2, 3, 4, 5, 6].map((rank) => ({ playerId: `${rank}`, rank }));
  const pairings = matches.map(([roomId, scores = [], status = 'playing']) => ({
    roomId,
    players: roomId.split(''),
    scores,
    status,
  }));
  return { format, entrants, round: 1, rounds: [{ pairings }] };
}

/** The room on air after each of these moments. */
function broadcast(...moments) {
  let onAir;
  return moments.map(
    ([seconds, tournament]) => (onAir = pickPairing(onAir, tournament, seconds * 1000))?.roomId,
  );
}

test('the best-placed players get the screen, and between equals the closer match, but never a lobby', () => {
  const lobby = ['12', [], 'waiting'];
  expect(broadcast([0, playing('knockout', lobby, ['56', [1, 1]], ['34', [9, 0]])])).toEqual(['34']);
  expect(broadcast([0, playing('knockout', lobby, ['36', [2, 0]], ['45', [1, 1]])])).toEqual(['45']);
  expect(broadcast([0, playing('knockout', lobby)])).toEqual([undefined]);
});

test('a duel is followed to its end, and its result stays on for a moment', () => {
  const [late, both, early] = [[['56']], [['56'], ['12']], [['12']]].map((each) =>
    playing('round-robin', ...each),
  );
  const none = playing('round-robin');
  expect(
    broadcast([0, late], [60, both], [61, early], [64, early], [65, early], [70, none], [74, none]),
  ).toEqual([...['56', '56', '56', '56', '12', '12'], undefined]);
});

test('a score attack goes over to its leader, but not at every change of the lead', () => {
  const both = playing('score-attack', ['2'], ['1']);
  expect(broadcast([0, playing('score-attack', ['2'])], [5, both], [12, both])).toEqual(['2', '2', '1']);
});
