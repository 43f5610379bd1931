import { refuse, type BotAnswer, type BotSupport, type Reply } from 'fairground/game';
import { LADDER, MOVES, moveSchema, rpsSpec, botOpponentSchema } from '../spec.ts';

const DEFAULT_THROWS = 100;
const { throws } = rpsSpec.options.shape;

const HELP = `For rock, paper, scissors your bot reads a line and prints a line, over and over.
It reads "start" when a match begins, and after that the other's last move (or "none").
It prints rock, paper or scissors.`;

export function parseMove(line: string): Reply<{ answer: BotAnswer }> {
  const move = moveSchema.safeParse(line).data;
  if (move) return { ok: true, answer: { action: { type: 'throw', move } } };
  return refuse(
    'invalid_action',
    MOVES.some((word) => line.toLowerCase().endsWith(word))
      ? 'not a move, since it has other text in front. Print no label, and no prompt: input(), not input("...").'
      : `not a move. A move is one word on a line of its own: ${MOVES.join(', ')}.`,
  );
}

export default {
  dialect: {
    name: 'rock, paper, scissors',
    help: HELP,
    opening: 'start',
    ask: ({ view }, seat) => view.last?.moves[1 - seat] ?? 'none',
    parse: parseMove,
    turn: ({ view }, seat) => (view.thrown[seat] ? undefined : view.rounds),
  },
  flags: {
    opponent: {
      value: 'who',
      help: `random (default), player for a duel by invite link, or one of the ladder: ${LADDER.join(', ')}`,
      schema: botOpponentSchema,
    },
    throws: {
      value: 'count',
      help: `the length of a match (default: ${DEFAULT_THROWS})`,
      schema: throws,
      numeric: true,
    },
  },
  quickMatch: { opponent: 'player' },
  newRoom(options, given) {
    const turns = options.throws ?? DEFAULT_THROWS;
    if (options.opponent !== 'player') return { options: { opponent: options.opponent }, turns };
    // First to three says little about a bot, so a duel is of a set length unless `wins` is asked for.
    return { options: 'wins' in given ? options : { ...options, throws: turns } };
  },
} satisfies BotSupport<typeof rpsSpec>;
