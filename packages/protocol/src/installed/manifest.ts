// What a `.fgame` file says of its game. It comes from an author whom the server does not trust.
import { z } from 'zod';
import { tablesSchema } from '../frames/table.ts';
import { TOURNAMENT_FORMATS } from '../game-spec.ts';
import { LIMITS } from '../limits.ts';
import { KEYS } from '../realtime.ts';
import { jsonObjectSchema } from '../record.ts';
import { cleanText, isBlank } from '../text.ts';
import { dataSchemaSchema, fieldNameSchema } from './data-schema.ts';

/** The version of `fairground/game` and `fairground/view` that packages are made for. A server runs this and older ones. */
export const GAME_API = 1;

const MAX_LIST_LENGTH = 12;

function line(maxLength: number): z.ZodString {
  return z.string().overwrite(cleanText).max(maxLength, `can be up to ${maxLength} characters long`);
}

function list<Item extends z.ZodType>(item: Item): z.ZodReadonly<z.ZodArray<Item>> {
  return z.array(item).max(MAX_LIST_LENGTH).readonly();
}

const label = line(LIMITS.nameLength).refine((text) => !isBlank(text), 'must not be blank');

export const gameIdSchema = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9_-]{0,39}$/,
    'must be up to 40 lower-case letters, digits and dashes, such as my-game',
  );

/** All that the hall, the forms and the leaderboards need of a game. */
export const gameInfoSchema = z.object({
  id: gameIdSchema,
  title: label,
  tagline: line(100),
  accent: z.string().regex(/^#([0-9a-f]{3}){1,2}$/i, 'must be a colour such as #6fe3ff'),
  realtime: z.boolean(),
  howToPlay: z.object({ aim: line(500), controls: list(z.object({ keys: list(label), does: line(100) })) }),
  modes: list(
    z.object({
      title: label,
      detail: line(150),
      options: jsonObjectSchema.optional(),
      inviteOnly: z.boolean().optional(),
      quickMatch: z.boolean().optional(),
    }),
  ),
  keys: z.partialRecord(z.enum(KEYS), label).optional(),
  boards: list(
    z.object({
      mode: gameIdSchema,
      title: label,
      rankedBy: line(100),
      coop: z.boolean(),
      rated: z.boolean().optional(),
    }),
  ),
  tournaments: z
    .object({
      formats: list(z.enum(TOURNAMENT_FORMATS)),
      fixed: jsonObjectSchema,
      duel: jsonObjectSchema.optional(),
      people: jsonObjectSchema,
      bots: jsonObjectSchema,
      menus: z
        .record(
          fieldNameSchema,
          z
            .tuple([label, list(z.union([label, z.number()]))])
            .readonly()
            .optional(),
        )
        .optional(),
    })
    .optional(),
  rounds: list(z.object({ title: label, options: jsonObjectSchema })).optional(),
  /** Real-time games only. */
  tables: tablesSchema.optional(),
  /** The text of an SVG file. Show it only in an `<img>`, where it can run and load nothing. */
  artwork: z
    .string()
    .max(LIMITS.gameArtworkBytes, `can be up to ${LIMITS.gameArtworkBytes / 1024} kB`)
    .optional(),
});
export type GameInfo = z.infer<typeof gameInfoSchema>;

export const manifestSchema = gameInfoSchema.extend({
  /** Its rules decide what a player's leaving does. Otherwise the last player who stays wins. */
  handlesLeaving: z.boolean(),
  drill: list(jsonObjectSchema).optional(),
  schemas: z.object({
    options: dataSchemaSchema,
    action: dataSchemaSchema.optional(),
    view: dataSchemaSchema,
    private: dataSchemaSchema.optional(),
    stage: dataSchemaSchema.optional(),
  }),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** A script and its styles. They are an author's, so run them only in the sandboxed frame. */
export const packageViewSchema = z.object({ script: z.string(), styles: z.string() });
export type PackageView = z.infer<typeof packageViewSchema>;
