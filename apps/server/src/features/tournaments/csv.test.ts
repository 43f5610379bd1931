import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { writeCsv } from '../../common/csv.ts';
import { SHEETS } from './csv.ts';

function finish(steps) {
  const { done, value } = steps.next();
  return done ? value : finish(steps);
}

function cellsFor(name) {
  const pairing = { players: ['id', 'id'], winner: 'id', outcome: 'played', scores: [3, -1], drawn: [] };
  const tournament = {
    entrants: [{ playerId: 'id', name, rank: 1 }],
    rounds: [{ number: 1, pairings: [pairing] }],
  };
  const [[line], [match]] = ['standings', 'matches'].map((sheet) =>
    parse(finish(writeCsv(SHEETS[sheet](tournament))), { bom: true, columns: true }),
  );
  expect([line.rank, match.score_2]).toEqual(['1', '-1']);
  return new Set([line.name, match.name_1, match.name_2, match.winner]);
}

test.each([
  ...['=1+1', '+46', '-x', '@SUM(A1)', '\t=1', '\r=1', '＝1+1', '"=1"', "'tis"],
  ...['007', '1/2', '1e5', '12:30', '.5', '(1)', '$5', '٣', 'TRUE', 'Mar 1', 'SEPT2'],
])('a spreadsheet is kept from interpreting the name %j', (name) => {
  expect(cellsFor(name)).toEqual(new Set([`'${name}`]));
});

test.each(['Ann', 'Bot 1', 'Mary', 'Smith, "Jo"', 'a;b', 'Åsa Öberg', '猫', 'محمد', '🙂', 'a=b'])(
  'the name %j stays as it is',
  (name) => expect(cellsFor(name)).toEqual(new Set([name])),
);

test('a formula cannot hide behind a semicolon', () => {
  expect(cellsFor('x;=1+1; @y')).toEqual(new Set(["x;'=1+1;' @y"]));
});
