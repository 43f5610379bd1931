import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { cleanText, foldText, idSchema, nameSchema } from '../text.ts';

export const DEFAULT_ARCADE_NAME = 'Fairground';

/** What the host can change while the arcade runs. */
export const arcadeSettingsSchema = z.object({
  name: z.string(),
  welcome: z.string(),
  disabledGames: z.array(z.string()),
  joinCode: z.string().nullable(),
  membersOnly: z.boolean(),
  /** The first setup has been finished or skipped. */
  setupDone: z.boolean(),
  /** A token that can only watch, for a projector. */
  screenKey: z.string().nullable(),
});
export type ArcadeSettings = z.infer<typeof arcadeSettingsSchema>;

export const settingsResponseSchema = arcadeSettingsSchema.extend({
  /** The settings that a flag of the server decides. */
  setByFlag: z.array(z.string()),
});
export type SettingsResponse = z.infer<typeof settingsResponseSchema>;

function cleanLines(text: string): string {
  return text.split('\n').map(cleanText).filter(Boolean).join('\n');
}

/** It takes what `GET` gave, so a program can send that back with a change. Any other field is refused. */
export const settingsChangeSchema = z
  .strictObject({
    name: nameSchema,
    welcome: z
      .string()
      .overwrite(cleanLines)
      .max(LIMITS.welcomeLength, `The welcome text can be up to ${LIMITS.welcomeLength} characters long.`),
    disabledGames: z.array(idSchema),
    joinCode: z
      .string()
      .overwrite(cleanText)
      .max(LIMITS.joinCodeLength, `The join code can be up to ${LIMITS.joinCodeLength} characters long.`)
      .refine((code) => code === '' || foldText(code) !== '', 'The join code must be visible.')
      .nullable()
      .describe('Null or empty for none'),
    membersOnly: z.boolean(),
    setupDone: z.boolean(),
    screenKey: z.unknown().describe('Ignored'),
    setByFlag: z.unknown().describe('Ignored'),
  })
  .partial();
export type SettingsChange = z.infer<typeof settingsChangeSchema>;
