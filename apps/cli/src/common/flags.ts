import { parseOrRefuse } from '@fairground/protocol';
import { InvalidArgumentError, Option } from 'commander';
import type { Flags } from 'fairground/game';
import type { z } from 'zod';

/** Parses a flag's value, or gives commander the schema's complaint. */
export function parseWith<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = parseOrRefuse(schema, input, 'invalid_options');
  if (!parsed.ok) throw new InvalidArgumentError(parsed.error.message);
  return parsed.value;
}

/** `--turn-seconds` for `turnSeconds`. */
export function flagNamed(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Commander's options for the flags that a game declares. */
export function optionsFor(flags: Flags): Option[] {
  return Object.entries(flags).map(([name, { help, value, schema, numeric, conflicts = [] }]) => {
    const option = new Option(`${flagNamed(name)}${value ? ` <${value}>` : ''}`, help).conflicts(conflicts);
    if (!schema) return option;
    return option
      .default(schema.safeParse(undefined).data)
      .argParser((text) => parseWith(schema, numeric ? Number(text) : text));
  });
}
