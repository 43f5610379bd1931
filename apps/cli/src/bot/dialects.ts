import { GAME_SPECS, type GameId, type Reply, type Snapshot } from '@fairground/protocol';
import { Failure } from '../failure.ts';
import { isGame } from '../watch/game-text.ts';
import { parseJsonAnswer, parseMove, type Answer } from './answers.ts';

/** How the runner talks to a bot about one game. */
export interface Dialect {
  /** The first line of every match, if it needs no snapshot. A bot can then start up before its clock runs. */
  opening?: string;
  /** The line that asks for an answer. */
  ask: (snapshot: Snapshot, seat: number) => string;
  parse: (line: string) => Reply<{ answer: Answer }>;
  /** The number of the turn that this seat has to play, or undefined while it waits. Without it, every snapshot asks. */
  turn?: (snapshot: Snapshot, seat: number) => number | undefined;
}

/** The games that have a simpler talk than JSON. */
const WORDS: { [Id in GameId]?: Dialect } = {
  rps: {
    opening: 'start',
    ask: (snapshot, seat) => (isGame('rps', snapshot) && snapshot.view.last?.moves[1 - seat]) || 'none',
    parse: parseMove,
    turn: (snapshot, seat) =>
      isGame('rps', snapshot) && !snapshot.view.thrown[seat] ? snapshot.view.rounds : undefined,
  },
};

/** Plain ASCII, so that a name cannot trip a bot that reads in its system's own encoding. */
function snapshotLine(snapshot: Snapshot, seat: number): string {
  return JSON.stringify({ seat, ...snapshot }).replace(
    /[\u007f-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function dialectOf(game: string, wantsJson: boolean): Dialect {
  const spec = GAME_SPECS.find(({ id }) => id === game);
  if (!spec) throw new Failure(`This runner does not know the game "${game}". Download it again from /bots.`);
  const words = WORDS[spec.id];
  if (words && !wantsJson) return words;
  return { ask: snapshotLine, parse: (line) => parseJsonAnswer(line, spec), turn: words?.turn };
}
