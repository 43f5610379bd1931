import { z } from 'zod';
import { LIMITS } from './limits.ts';

/** Controls, broken surrogates, and the invisible characters that hide text or reorder what follows. */
const UNPRINTABLE =
  /[\p{Cc}\p{Cs}\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]/gu;
/** Spaces, marks, formatting, private and non-characters, and the few letters and symbols that are drawn as nothing. */
const BLANK =
  /^[\s\p{M}\p{Cf}\p{Co}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800\u303f\ufffc\u{13441}\u{13442}\u{1d159}]*$/u;

/** One line that is safe in a page, a log or a terminal. */
export function cleanText(text: string): string {
  return text
    .replace(/[\t-\r]/g, ' ')
    .replace(UNPRINTABLE, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFC');
}

/** What is left of a text when spaces, letter case and accents make no difference. */
export function foldText(text: string): string {
  return cleanText(text)
    .normalize('NFKD')
    .toUpperCase()
    .toLowerCase()
    .replace(/[\s\u0300-\u036f\p{Default_Ignorable_Code_Point}]/gu, '');
}

/** Whether a clean text holds nothing visible. */
export function isBlank(text: string): boolean {
  return BLANK.test(text);
}

const BLANK_NAME = 'A name must not be blank.';

/** For reading a name that may have been stored under an earlier release, whose idea of blank was narrower. */
export const storedNameSchema = z
  .string('A name must be text.')
  .overwrite(cleanText)
  .refine((name) => name !== '', BLANK_NAME)
  .refine(
    (name) => Array.from(name).length <= LIMITS.nameLength,
    `A name can be up to ${LIMITS.nameLength} characters long.`,
  )
  .describe(`1 to ${LIMITS.nameLength} characters, once spaces are tidied`);

export const nameSchema = storedNameSchema
  .refine(
    (name) => !name.includes('\uFFFD'),
    'A name has a character that could not be read. Save or send it as UTF-8.',
  )
  .refine((name) => !isBlank(name), BLANK_NAME);

export type WordSchema<Word extends string> = z.ZodPipe<z.ZodString, z.ZodEnum<z.core.util.ToEnum<Word>>>;

/** One of a few words, in any letter case and with any spaces around it. */
export function wordSchema<const Word extends string>(words: readonly Word[]): WordSchema<Word> {
  const error = `must be one of: ${words.join(', ')}`;
  return z.string(error).trim().toLowerCase().pipe(z.enum(words, error));
}

const MAX_ID_LENGTH = 64;

/** Ids are lower case, so one that is read off a projector and typed in capitals still works. */
export const idSchema = z.string().trim().toLowerCase().min(1).max(MAX_ID_LENGTH);

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 lower-case hex characters');

/** `1 ship`, or `2 ships` */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
