// Turns an author's zod schemas into the JSON Schemas and the frame tables of a manifest.
import {
  BODY_COLUMNS,
  choicesOf,
  dataSchemaSchema,
  describeIssues,
  type DataSchema,
  type Table,
  type Tables,
} from '@fairground/protocol';
import { z } from 'zod';

const PLAIN_CHECKS = [
  'less_than',
  'greater_than',
  'multiple_of',
  'number_format',
  'min_length',
  'max_length',
  'length_equals',
];
/** Numbers that are not whole are sent in steps of this size. */
const FRACTION_STEP = 1 / 64;

/** The server could not run the code in a refinement or a transform, so one must not be dropped in silence. */
function refuseCode({ _zod: { def } }: z.core.$ZodType): void {
  const hasCode =
    ['pipe', 'transform', 'catch', 'custom'].includes(def.type) ||
    def.checks?.some(({ _zod }) => !PLAIN_CHECKS.includes(_zod.def.check));
  if (hasCode || 'pattern' in def)
    throw new Error(
      'it has a refinement, a transform or a pattern, which the server cannot run. Check that in act instead',
    );
}

export function toDataSchema(name: string, schema: unknown): DataSchema {
  if (!(schema instanceof z.ZodType))
    throw new Error(`"${name}" must be a schema, such as z.object({ score: z.int() }).`);
  try {
    const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
      cycles: 'throw',
      override({ zodSchema, jsonSchema }) {
        refuseCode(zodSchema);
        delete jsonSchema.readOnly;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      },
    });
    const parsed = dataSchemaSchema.safeParse(json);
    if (!parsed.success) throw new Error(describeIssues(parsed.error.issues));
    return parsed.data;
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new Error(
      `The schema "${name}" cannot be used: ${reason}. Keep to objects, lists, numbers, text, booleans, enums and unions.`,
      { cause: error },
    );
  }
}

function columnOf(path: string, choices: DataSchema[]): Table[string] {
  if (choices.every(({ type }) => type === 'integer')) return { step: 1 };
  if (choices.every(({ type }) => type === 'integer' || type === 'number')) return { step: FRACTION_STEP };
  const values = choices.flatMap(
    (choice) =>
      choice.enum ??
      ('const' in choice ? [choice.const] : choice.type === 'boolean' ? [false, true] : [null]),
  );
  const words = values.filter((value) => typeof value === 'string' || typeof value === 'boolean');
  if (words.length < values.length)
    throw new Error(
      `${path} must be a number, a boolean or a z.enum, since those lists are sent in a compact form. It may be optional.`,
    );
  return { values: [...new Set(words)] };
}

function tableOf(name: string, list: DataSchema): Table {
  const rows = typeof list.items === 'object' ? choicesOf(list.items) : [];
  if (rows.length === 0 || rows.some((row) => !row.properties?.id))
    throw new Error(
      `The view's ${name} must be a list of ${name === 'events' ? 'gameEventSchema' : 'bodySchema'}.extend({ kind: ... }).`,
    );
  const names = new Set(rows.flatMap((row) => Object.keys(row.properties ?? {})));
  names.delete('id');
  const columns = [...names].map((field): [string, Table[string]] => {
    const choices = rows.flatMap((row) => row.properties?.[field] ?? []).flatMap(choicesOf);
    return [field, columnOf(`The field "${field}" of the view's ${name}`, choices)];
  });
  return { ...Object.fromEntries(columns), ...(name === 'entities' && BODY_COLUMNS) };
}

/** The tables of a real-time game whose spec gives none. */
export function tablesOf({ properties = {} }: DataSchema): Tables {
  const { tick, width, height, entities, events } = properties;
  if (!tick || !width || !height || !entities)
    throw new Error('The view of a real-time game must be fieldSchema.extend({ entities: z.array(...) }).');
  return { entities: tableOf('entities', entities), ...(events && { events: tableOf('events', events) }) };
}
