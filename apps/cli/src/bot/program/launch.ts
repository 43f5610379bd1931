import { spawnSync, type ChildProcess } from 'node:child_process';
import spawn from 'cross-spawn';
import { Failure } from 'fairground/game';
import { cannotStart } from './advice.ts';

const WINDOWS = process.platform === 'win32';

/**
 * Node 20 cannot run TypeScript, and a classroom may have no internet to fetch a compiler from.
 * So `node bot.ts` and `bot.ts` run on this Node, with the hooks that the one-file runner exports.
 */
function withTypeScript(command: readonly string[], runner: URL): readonly string[] {
  const args = /^node(\.exe)?$/i.test(command[0] ?? '') ? command.slice(1) : command;
  if (!/^[^-].*\.m?ts$/i.test(args[0] ?? '')) return command;
  const register = `import { register } from 'node:module'; register(${JSON.stringify(runner.href)});`;
  return [process.execPath, '--import', `data:text/javascript,${encodeURIComponent(register)}`, ...args];
}

/** Starts a bot with no shell. Unless it is to be read, its standard error goes straight to the terminal. */
export function launch(command: readonly string[], runner: URL, readsErrors: boolean): ChildProcess {
  const [program = '', ...args] = withTypeScript(command, runner);
  try {
    return spawn(program, args, {
      stdio: ['pipe', 'pipe', readsErrors ? 'pipe' : 'inherit'],
      // Python holds back what it prints to a pipe, and orders a set of texts differently in each run.
      env: { PYTHONHASHSEED: '0', ...process.env, PYTHONUNBUFFERED: '1' },
      // In a process group of its own it does not get the terminal's Ctrl-C, and its children can be ended with it.
      detached: !WINDOWS,
    });
  } catch (error) {
    // The common failures come later, as an event. Node throws the rest.
    throw new Failure(
      cannotStart(program, String(error instanceof Error && 'code' in error ? error.code : error)),
    );
  }
}

/** Ends the bot and all that it started. */
export function kill({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  if (WINDOWS) {
    if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // They have all ended already.
  }
}
