import { cleanText, type Reply } from '@fairground/protocol';
import type { Command } from 'commander';

/** Ends a command with one line on standard error and exit code 1. The message says what to do. */
export class Failure extends Error {}

/** For a refusal that the command cannot go on from. */
export function orFail<Fields extends object>(reply: Reply<Fields>): Fields {
  if (!reply.ok) throw new Failure(reply.error.message);
  return reply;
}

/** Anything but a `Failure` is a bug, and keeps its stack trace. */
export function reportFailure(error: unknown): void {
  if (!(error instanceof Failure)) throw error;
  console.error(cleanText(error.message));
  process.exitCode = 1;
}

/** Makes a bad flag or argument one line that points at the right help page. */
export function explainMistakes(command: Command, path: string = command.name()): void {
  command.configureOutput({
    outputError(text, write) {
      const mistake = cleanText(text).replace(/(?<![.?]|\?\))$/, '.');
      write(`${mistake} See "${path} --help".\n`);
    },
  });
  for (const inner of command.commands) explainMistakes(inner, `${path} ${inner.name()}`);
}
