// The one-file runner that the server offers. Node also loads it, on a thread, as the hooks of a TypeScript bot.
import { isMainThread } from 'node:worker_threads';
import { version } from '../../../../package.json';
import { explainMistakes, reportFailure } from '../common/failure.ts';
import { botCommand } from './command.ts';

export { load } from './program/typescript.ts';

const OLDEST_NODE = '20.6';

if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0) {
  console.error(`The runner needs Node.js ${OLDEST_NODE} or newer, and this is ${process.versions.node}.`);
  process.exitCode = 1;
} else if (isMainThread) {
  const command = botCommand(new URL(import.meta.url))
    .name('node fairground-bot.mjs')
    .version(version);
  explainMistakes(command);
  command.parseAsync().catch(reportFailure);
}
