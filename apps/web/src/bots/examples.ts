import type { GameId } from '@fairground/protocol';
import type { System } from './commands.ts';

export interface Example {
  title: string;
  game: GameId;
  /** Its name under `downloads/`. */
  file: string;
  needs: string;
  interpreter: (system: System) => string;
}

const python = (system: System): string => (system === 'Windows' ? 'py' : 'python3');

export const EXAMPLES = [
  { title: 'Python', game: 'rps', file: 'bot.py', needs: 'It needs Python 3.', interpreter: python },
  {
    title: 'Java',
    game: 'rps',
    file: 'Bot.java',
    needs: 'It needs a JDK, version 11 or newer. There is no step to compile it.',
    interpreter: () => 'java',
  },
  {
    title: 'TypeScript',
    game: 'rps',
    file: 'bot.ts',
    needs:
      'It needs nothing more: the runner drops the types, without checking them. Plain JavaScript works too.',
    interpreter: () => 'node',
  },
  { title: 'Disk pilot', game: 'disks', file: 'pilot.py', needs: 'It needs Python 3.', interpreter: python },
] as const satisfies readonly Example[];
