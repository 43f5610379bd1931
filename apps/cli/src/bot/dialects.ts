import { CATALOG } from '../catalog.ts';
import type { GameSpec, Snapshot } from '@fairground/protocol';
import { Failure } from '../failure.ts';
import { parseJsonAnswer } from './answers.ts';
import type { Dialect, Practice } from './dialect.ts';
import { rpsDialect, rpsPractice } from './rps.ts';

/** The registry. A game with no line here talks JSON, and its options go to the server as they were given. */
const OWN_WAYS: Partial<Record<string, { words: Dialect; practice: Practice }>> = {
  rps: { words: rpsDialect, practice: rpsPractice },
};

/** Plain ASCII, so that a name cannot trip a bot that reads in its system's own encoding. */
function snapshotLine(snapshot: Snapshot, seat: number): string {
  return JSON.stringify({ seat, ...snapshot }).replace(
    /[\u007f-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function specOf(game: string): GameSpec {
  const spec = CATALOG.find(game);
  if (!spec) throw new Failure(`This runner does not know the game "${game}". Download it again from /bots.`);
  return spec;
}

export function dialectOf(game: string, wantsJson: boolean): Dialect {
  const spec = specOf(game);
  const words = OWN_WAYS[spec.id]?.words;
  if (words && !wantsJson) return words;
  return { ask: snapshotLine, parse: (line) => parseJsonAnswer(line, spec), turn: words?.turn };
}

export function practiceOf(game: string): Practice {
  const asGiven: Practice = ({ given, check }) => {
    check(specOf(game).options, given);
    return { options: given };
  };
  return OWN_WAYS[game]?.practice ?? asGiven;
}
