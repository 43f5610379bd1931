import { spawnSync } from 'node:child_process';

/** In CI a missing program fails its test instead. */
const lacks = (program: string, ...args: string[]) =>
  !process.env.CI && spawnSync(program, args).status !== 0;

export const lacksPython = lacks('python3', '--version');
// A runtime alone cannot run a source file.
export const lacksJava = lacks('javac', '-version');
