import { getSystemErrorMap } from 'node:util';
import { cleanText } from '@fairground/protocol';
import type { Command } from 'commander';
import { Failure } from 'fairground/game';

/** The innermost cause of an error, in the system's plain words. */
export function describeCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof Failure) return error.message;
  if (error instanceof AggregateError) return describeCause(error.errors[0]);
  if (error.cause instanceof Error) return describeCause(error.cause);
  const known = 'errno' in error ? getSystemErrorMap().get(Number(error.errno)) : undefined;
  return `${known?.[1] ?? error.message}.`;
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
