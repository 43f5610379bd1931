import { z } from 'zod';
import { defineSpec, type GameSpec } from '../game-spec.ts';
import { jsonObjectSchema } from '../record.ts';
import { allowsFreeText, type DataSchema } from './data-schema.ts';
import type { Manifest } from './manifest.ts';
import { anyActionSchema } from './open-spec.ts';

function compile(schema: DataSchema | undefined): z.ZodType {
  return schema ? z.fromJSONSchema(schema, { registry: z.registry() }) : z.never();
}

/**
 * A spec that checks options, actions and views by the schemas in a package. Each is built on first use, since most of
 * an arcade's games are not being played.
 */
export function publishedSpec({ schemas, ...info }: Manifest): GameSpec {
  return defineSpec({
    ...info,
    hasFreeText: [schemas.options, schemas.action ?? false].some(allowsFreeText),
    options: z.lazy(() =>
      jsonObjectSchema
        .transform((given): unknown => given)
        .pipe(compile(schemas.options))
        .pipe(jsonObjectSchema),
    ),
    action: z.lazy(() => compile(schemas.action).pipe(anyActionSchema)),
    view: z.lazy(() => compile(schemas.view).pipe(jsonObjectSchema)),
    stage: z.lazy(() => compile(schemas.stage)),
    private: z.lazy(() => compile(schemas.private)),
  });
}
