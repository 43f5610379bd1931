import { parseOrRefuse } from '@fairground/protocol';
import { InvalidArgumentError } from 'commander';
import type { z } from 'zod';

/** Parses a flag's value, or gives commander the schema's complaint. */
export function parseWith<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = parseOrRefuse(schema, input, 'invalid_options');
  if (!parsed.ok) throw new InvalidArgumentError(parsed.error.message);
  return parsed.value;
}
