import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { readPeople } from './people.ts';
import { reportBots, reportCost, reportPeople } from './report.ts';

const DEFAULT_MATCHES = 10;
const MAX_MATCHES = 1000;

function parseMatches(text: string): number {
  const matches = Number(text);
  if (Number.isInteger(matches) && matches >= 1 && matches <= MAX_MATCHES) return matches;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_MATCHES}.`);
}

const program = new Command('npm run bench:rps --')
  .description('Measures the expert RPS house against sparring bots and recorded people.')
  .argument('[people]', 'a folder of CSV files, or one file, with the columns "human" and "bot"')
  .option('--matches <count>', 'matches against each bot', parseMatches, DEFAULT_MATCHES)
  .addOption(new Option('--only <part>', 'run one part').choices(['bots', 'people', 'cost']))
  .parse();
const { matches, only } = program.opts<{ matches: number; only?: string }>();
const [path] = program.args;
const wants = (part: string): boolean => only === undefined || only === part;

// A reader such as `head` may close the pipe before the report ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  if (only === 'people' && path === undefined) throw new Error('Give the path of the recorded games.');
  // npm runs scripts in the package's folder, and leaves the caller's in INIT_CWD.
  const games = path === undefined ? undefined : readPeople(resolve(process.env.INIT_CWD ?? '', path));
  if (wants('bots')) reportBots(matches);
  if (wants('people') && games) reportPeople(games);
  if (wants('cost')) reportCost();
} catch (error) {
  program.error(error instanceof Error ? error.message : String(error));
}
