import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { counted, LIMITS } from '@fairground/protocol';

const QUOTED_CHARACTERS = 80;
const PYTHON = process.platform === 'win32' ? 'py' : 'python3';
const INTERPRETERS: Record<string, string> = {
  '.py': PYTHON,
  '.java': 'java',
  '.js': 'node',
  '.mjs': 'node',
};
/** What Windows exits with for a missing command, and what its stand-in for Python does. */
const WINDOWS_NOT_FOUND = 9009;

export function quote(text: string): string {
  return `"${text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}...` : text}"`;
}

function whyMissing(program: string): string {
  if (/\s/.test(program))
    return 'If that is a command and its arguments, write them after -- with no quotes around the whole.';
  if (/^(py|python3?)(\.exe)?$/i.test(program))
    return 'Python is called python3 on macOS and Linux, and py or python on Windows. Try another of these, or install it.';
  if (/^java(\.exe)?$/i.test(program)) return 'Install a JDK, version 11 or newer, and open a new terminal.';
  if (program === basename(program) && existsSync(program))
    return `For a program in this folder, write ./${program}.`;
  return 'Check its spelling, and that it is installed or in this folder.';
}

/** Why a command did not start. `code` is the system's, such as ENOENT. */
export function cannotStart(program: string, code: string): string {
  const interpreter = INTERPRETERS[extname(program).toLowerCase()];
  if (interpreter && !/\s/.test(program))
    return `${quote(program)} cannot be run by itself. Name what runs it: -- ${interpreter} ${program}`;
  if (code === 'ENOENT') return `There is no command called ${quote(program)}. ${whyMissing(program)}`;
  if (code === 'EACCES')
    return `${quote(program)} is not allowed to run. If it is a program, mark it so: chmod +x ${program}`;
  return `${quote(program)} cannot be started (${code}).`;
}

/** Advice, if the command names a program's file that is not there. */
export function missingFile(command: readonly string[]): string | undefined {
  const missing = command.find((arg) => /\.(py|java|jar|m?[jt]s)$/i.test(arg) && !existsSync(arg));
  return (
    missing &&
    `Your bot did not start: there is no file ${quote(missing)} in ${process.cwd()}. Check its name, and go to its folder with cd.`
  );
}

interface Ending {
  command: readonly string[];
  code: number | null;
  signal: string | null;
  answers: number;
  /** The last line that it was sent. */
  sent: string | undefined;
}

export function ended({ command, code, signal, answers, sent }: Ending): string {
  if (code === WINDOWS_NOT_FOUND) return cannotStart(command[0] ?? '', 'ENOENT');
  const missing = answers === 0 && code !== 0 && missingFile(command);
  if (missing) return missing;
  const count = counted(answers, 'answer');
  if (code === 0)
    return `Your bot ended after ${count}, but the game goes on. It must loop: read a line, print an answer, and repeat.`;
  const when =
    answers > 0 && sent ? `after ${count}. It was last sent ${quote(sent)}` : 'before its first answer';
  if (signal) return `Your bot was killed by ${signal} ${when}. It may have run out of memory, or crashed.`;
  return `Your bot crashed with exit code ${code} ${when}. Its own error message, if it gave one, is in the runner's output.`;
}

interface Stall {
  ms: number;
  sent: string;
  /** What it printed since the last line end. */
  unended: string;
  /** Its last line that was no answer, and why. */
  rejected: string | undefined;
}

export function stalled({ ms, sent, unended, rejected }: Stall): string {
  const start = `Your bot gave no answer to ${quote(sent)} within ${ms / 1000} s.`;
  if (unended)
    return `${start} It printed ${quote(unended)} with no line end. End each answer with one: println, not print.`;
  if (rejected) return `${start} It printed ${rejected}`;
  return (
    `${start} If it printed one, flush the output: System.out.flush() in Java, flush=True in Python, fflush(stdout) in C. ` +
    'Otherwise it is stuck in a loop or waiting for more input. If it is only slow, raise --timeout.'
  );
}

export const DEBUG_ADVICE =
  'Such lines are shown and skipped. Debug text belongs on standard error: print(..., file=sys.stderr), System.err.println or console.error.';

export function unasked(line: string): string {
  return `Your bot printed the answer ${quote(line)} without being asked. It must read one line before each answer, and print one answer for it. Print debug text to standard error.`;
}

export function flooded(line: string): string {
  return `Your bot is flooding its output: ${LIMITS.botSkippedLines} lines in a row were no answer, the last being ${quote(line)}. Look for a print in a loop that never reads.`;
}

export const ENDLESS_LINE = `Your bot printed more than ${LIMITS.botLineBytes} bytes with no line end. Look for a print in an endless loop, and end each answer with a line end.`;
