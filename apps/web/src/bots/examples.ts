import type { GameId } from '@fairground/protocol';
import type { System } from './commands.ts';

export interface Example {
  title: string;
  game: GameId;
  /** Its name under `downloads/`. */
  file: string;
  needs: string;
  /** It prints a move as a word, and can duel. The others read snapshots and print keys. */
  duels?: boolean;
  interpreter: (system: System) => string;
}

const python = (system: System): string => (system === 'Windows' ? 'py' : 'python3');

export const EXAMPLES = [
  {
    title: 'Python',
    game: 'rps',
    file: 'bot.py',
    duels: true,
    needs: 'It needs Python 3.',
    interpreter: python,
  },
  {
    title: 'Java',
    game: 'rps',
    file: 'Bot.java',
    duels: true,
    needs: 'It needs a JDK, version 11 or newer. There is no step to compile it.',
    interpreter: () => 'java',
  },
  {
    title: 'TypeScript',
    game: 'rps',
    file: 'bot.ts',
    duels: true,
    needs:
      'It needs nothing more: the runner drops the types, without checking them. Plain JavaScript works too.',
    interpreter: () => 'node',
  },
  { title: 'Disk pilot', game: 'disks', file: 'pilot.py', needs: 'It needs Python 3.', interpreter: python },
] as const satisfies readonly Example[];

/** Keys mean the same in every real-time game, so the pilot is a start for those that have no example. */
export function exampleFor(game: string | undefined): Example {
  return game === undefined
    ? EXAMPLES[0]
    : (EXAMPLES.find((example) => example.game === game) ?? EXAMPLES[3]);
}
