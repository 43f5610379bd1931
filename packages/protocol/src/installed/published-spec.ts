import { z } from 'zod';
import { defineSpec, type GameSpec } from '../game-spec.ts';
import { jsonObjectSchema } from '../record.ts';
import { allowsFreeText, type DataSchema } from './data-schema.ts';
import type { Manifest } from './manifest.ts';
import { anyActionSchema } from './open-spec.ts';

/** It is built on first use, since most of an arcade's games are not being played. */
function compile(schema: DataSchema | undefined): z.ZodType {
  return schema ? z.lazy(() => z.fromJSONSchema(schema, { registry: z.registry() })) : z.never();
}

/** A spec that checks options, actions and views by the schemas in a package. */
export function publishedSpec({ schemas, ...info }: Manifest): GameSpec {
  return defineSpec({
    ...info,
    hasFreeText: [schemas.options, schemas.action ?? false].some(allowsFreeText),
    options: jsonObjectSchema
      .transform((given): unknown => given)
      .pipe(compile(schemas.options))
      .pipe(jsonObjectSchema),
    action: compile(schemas.action).pipe(anyActionSchema),
    view: compile(schemas.view).pipe(jsonObjectSchema),
    stage: compile(schemas.stage),
    private: compile(schemas.private),
  });
}
