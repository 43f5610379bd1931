import { isSnapshotOf } from '@fairground/protocol';
import { MOVES, moveSchema, rpsSpec } from '@fairground/games/rps/spec.ts';
import { junk, type Parsed } from './answers.ts';
import type { Dialect, Practice } from './dialect.ts';

export const DEFAULT_THROWS = 100;

export function parseMove(line: string): Parsed {
  const move = moveSchema.safeParse(line).data;
  if (!move && MOVES.some((word) => line.toLowerCase().endsWith(word)))
    return junk(
      'not a move, since it has other text in front. Print no label, and no prompt: input(), not input("...").',
    );
  if (!move) return junk(`not a move. A move is one word on a line of its own: ${MOVES.join(', ')}.`);
  return { ok: true, answer: { action: { type: 'throw', move } } };
}

export const rpsDialect: Dialect = {
  opening: 'start',
  ask: (snapshot, seat) => (isSnapshotOf(snapshot, rpsSpec) && snapshot.view.last?.moves[1 - seat]) || 'none',
  parse: parseMove,
  turn: (snapshot, seat) =>
    isSnapshotOf(snapshot, rpsSpec) && !snapshot.view.thrown[seat] ? snapshot.view.rounds : undefined,
};

export const rpsPractice: Practice = ({ given, quickMatch, check }) => {
  // First to three says little about a bot, so a duel is of a set length unless `wins` is asked for.
  const length = 'wins' in given ? {} : { throws: DEFAULT_THROWS };
  const options = check(rpsSpec.options, { ...length, ...given, ...(quickMatch && { opponent: 'player' }) });
  if (options.opponent === 'player') return { options };
  return { options: { opponent: options.opponent }, houseTurns: options.throws ?? DEFAULT_THROWS };
};
