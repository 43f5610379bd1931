import { cleanText } from '@fairground/protocol';

export const RUNNER = 'fairground-bot.mjs';
export const SYSTEMS = ['macOS or Linux', 'Windows'] as const;
export type System = (typeof SYSTEMS)[number];

/** Stands for a join code that cannot be quoted. */
export const CODE_PLACEHOLDER = 'JOIN_CODE';

/** Stands for a key that the page does not have, so that nobody hands in under no name by mistake. */
export const KEY_PLACEHOLDER = 'YOUR_KEY';

const PLAIN = /^[A-Za-z][\w./:-]*$/;
/** One command has to do for PowerShell and the Command Prompt, and no quoting of these is safe in both. */
const UNQUOTABLE_ON_WINDOWS = /["“”„$`%!\\]/g;

/** As much of a text as the system's shells can be given. */
export function quotable(text: string, system: System): string {
  return cleanText(system === 'Windows' ? text.replace(UNQUOTABLE_ON_WINDOWS, '') : text);
}

export function quote(text: string, system: System): string {
  const safe = quotable(text, system);
  if (PLAIN.test(safe)) return safe;
  return system === 'Windows' ? `"${safe}"` : `'${safe.replaceAll("'", `'\\''`)}'`;
}

/**
 * Each flag with its value, with a list if it is repeated, or with `true` if it takes none. One that is empty or
 * undefined is left out.
 */
export type Flags = Record<string, string | string[] | number | true | undefined>;

export interface Run {
  system: System;
  flags: Flags;
  /** The bot's own command, which is not quoted. */
  program: string;
}

export function runCommand({ system, flags, program }: Run): string {
  const words = Object.entries(flags).flatMap(([flag, value = '']) => {
    if (value === true) return [`--${flag}`];
    if (typeof value === 'number') return [`--${flag}`, String(value)];
    return [value]
      .flat()
      .flatMap((each) => (quotable(each, system) ? [`--${flag}`, quote(each, system)] : []));
  });
  return ['node', RUNNER, ...words, '--', program].join(' ');
}

/** The command that runs an example bot, by its file's extension. */
export function programCommand(file: string, system: System): string {
  if (file.endsWith('.py')) return `${system === 'Windows' ? 'py' : 'python3'} ${file}`;
  return `${file.endsWith('.java') ? 'java' : 'node'} ${file}`;
}

export function fetchCommand(system: System, address: string, files: string[]): string {
  // In Windows PowerShell, plain `curl` is another program.
  const curl = system === 'Windows' ? 'curl.exe' : 'curl';
  return [curl, '-f', ...files.map((file) => `-O ${quote(`${address}downloads/${file}`, system)}`)].join(' ');
}
