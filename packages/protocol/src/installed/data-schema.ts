import { z } from 'zod';

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'] as const;

type Type = (typeof TYPES)[number];
type Scalar = string | number | boolean | null;

/**
 * The part of JSON Schema that an installed game may use. It has no patterns and no references, so the time that
 * checking a value takes is bounded by the two sizes.
 */
// A type and not an interface, since only that can be given where zod takes any JSON Schema.
export type DataSchema = {
  type?: Type | Type[];
  description?: string;
  default?: unknown;
  const?: Scalar;
  enum?: Scalar[];
  anyOf?: DataSchema[];
  oneOf?: DataSchema[];
  properties?: Record<string, DataSchema>;
  required?: string[];
  additionalProperties?: DataSchema | boolean;
  propertyNames?: DataSchema;
  items?: DataSchema | boolean;
  prefixItems?: DataSchema[];
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
};

const scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const count = z.int().min(0);

export const fieldNameSchema = z
  .string()
  .regex(
    /^[a-z0-9]\w{0,63}$/i,
    'must be a name of letters, digits and _, which begins with a letter or digit',
  );

export const dataSchemaSchema: z.ZodType<DataSchema, DataSchema> = z.lazy(() => {
  const inner = dataSchemaSchema;
  return z
    .strictObject({
      type: z.union([z.enum(TYPES), z.array(z.enum(TYPES)).min(1)]),
      description: z.string(),
      default: z.unknown(),
      const: scalar,
      enum: z.array(scalar).min(1),
      anyOf: z.array(inner).min(1),
      oneOf: z.array(inner).min(1),
      properties: z.record(fieldNameSchema, inner),
      required: z.array(z.string()),
      additionalProperties: z.union([z.boolean(), inner]),
      propertyNames: inner,
      items: z.union([z.boolean(), inner]),
      prefixItems: z.array(inner),
      minItems: count,
      maxItems: count,
      minLength: count,
      maxLength: count,
      minimum: z.number(),
      maximum: z.number(),
      exclusiveMinimum: z.number(),
      exclusiveMaximum: z.number(),
      multipleOf: z.number().positive(),
    })
    .partial();
});

/** The schemas that a value may follow: the choices of a union, or else the schema itself. */
export function choicesOf(schema: DataSchema): DataSchema[] {
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  return (schema.anyOf ?? schema.oneOf)?.flatMap(choicesOf) ?? [schema];
}

/** Whether a value can hold any text that its sender likes. */
export function allowsFreeText(schema: DataSchema | boolean | undefined): boolean {
  if (typeof schema !== 'object') return schema !== false;
  return choicesOf(schema).some((choice) => {
    if (choice.enum || 'const' in choice) return false;
    if (choice.type === 'array')
      return [choice.items ?? !choice.prefixItems, ...(choice.prefixItems ?? [])].some(allowsFreeText);
    if (choice.type !== 'object') return choice.type === undefined || choice.type === 'string';
    return (
      choice.additionalProperties !== false || Object.values(choice.properties ?? {}).some(allowsFreeText)
    );
  });
}
