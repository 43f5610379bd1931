import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { cleanText, hashSchema, nameSchema } from '../text.ts';
import { identitySchema, playerSchema } from './arcade.ts';

const time = z.iso.datetime();

/** What tells these secrets from a player's token. */
export const BOT_KEY_PREFIX = 'botkey-';
export const SCREEN_KEY_PREFIX = 'screen-';

/** The form in which a username is stored and compared: lower case, with no spaces. */
export function foldUsername(text: string): string {
  return cleanText(text).normalize('NFKC').replace(/\s/g, '').toUpperCase().toLowerCase().normalize('NFC');
}

/** Any text may be tried, so that a refusal says nothing about which usernames can exist. */
const typedUsername = z
  .string('A username must be text.')
  .max(LIMITS.lineBytes)
  .overwrite(foldUsername)
  .describe('Letter case and spaces make no difference');

const typedPassword = z
  .string('A password must be text.')
  .max(LIMITS.passwordLength, `A password can be up to ${LIMITS.passwordLength} characters long.`);

export const newLoginSchema = z
  .object({
    username: typedUsername
      .min(2, 'A username needs at least 2 characters.')
      .max(LIMITS.usernameLength, `A username can be up to ${LIMITS.usernameLength} characters long.`)
      .regex(/^[\p{L}\p{M}\p{N}._@+-]*$/u, 'A username can hold letters, digits and the signs . _ - @ +'),
    password: typedPassword.min(
      LIMITS.shortestPassword,
      `A password needs at least ${LIMITS.shortestPassword} characters.`,
    ),
    currentPassword: typedPassword.optional().describe('Needed if the player has a password already'),
  })
  .refine(({ username, password }) => foldUsername(password) !== username, {
    path: ['password'],
    error: 'The password must not be the username.',
  });
export type NewLogin = z.infer<typeof newLoginSchema>;

export const signInSchema = z.object({
  username: typedUsername,
  password: typedPassword,
  temporary: z.boolean().default(false).describe('For a shared computer: the token ends after 12 hours'),
});

export const loginSchema = z.object({
  /** Null if single sign-on is the only way in. */
  username: z.string().nullable(),
  singleSignOn: z.boolean(),
  organiser: z.boolean(),
});
export type Login = z.infer<typeof loginSchema>;

/** Null for a guest. */
export const loginResponseSchema = z.object({ login: loginSchema.nullable() });

/** A generated login. The password is given this once, and is not stored. */
export const cardSchema = z.object({
  playerId: z.string(),
  name: z.string(),
  username: z.string(),
  password: z.string(),
});
export type Card = z.infer<typeof cardSchema>;

export const sessionSchema = z.object({
  id: z.string(),
  /** Such as `Firefox on Windows`, where that is known. */
  device: z.string().nullable(),
  createdAt: time,
  expiresAt: time.nullable(),
  /** It is the caller's own. */
  current: z.boolean(),
});
export type Session = z.infer<typeof sessionSchema>;
export const sessionsSchema = z.object({ sessions: z.array(sessionSchema) });

export const endSessionSchema = z.object({ tokenHash: hashSchema.describe("The token's SHA-256") });

/** `marker` names the cookie that a page can read. Deleting it makes the other cookie useless, even offline. */
export const cookieResponseSchema = z.object({ marker: z.string() });
export const renewalSchema = identitySchema.extend(cookieResponseSchema.shape);

export const eraseSchema = z
  .object({ password: typedPassword.optional().describe('Needed if the player has one') })
  .nullish();

export const ownBotsSchema = z.object({
  /** When the bot key was made. Null if there is none. */
  keyCreatedAt: time.nullable(),
  bots: z.array(playerSchema),
});
export type OwnBots = z.infer<typeof ownBotsSchema>;

export const botKeySchema = z.object({ key: z.string() });

export const botSignInSchema = z.object({
  name: nameSchema,
  token: z
    .string()
    .max(LIMITS.lineBytes)
    .optional()
    .describe('The token of a bot with no owner, which is adopted if the owner has no bot of this name'),
});

/** The page, under the base path, to which the identity provider sends the browser back. */
export const OIDC_CALLBACK_PAGE = 'sign-in/callback';

export const oidcStartSchema = z.object({
  temporary: signInSchema.shape.temporary,
  link: z.boolean().default(false).describe("Add the account to the token's player"),
  password: typedPassword.optional().describe('Needed to link, if the player has one'),
});
export type OidcStart = z.infer<typeof oidcStartSchema>;

/** The browser goes to `url`, and keeps `attempt` until it is back. */
export const oidcAttemptSchema = z.object({ url: z.url({ protocol: /^https?$/ }), attempt: z.string() });

export const oidcFinishSchema = z.object({
  attempt: z.string().max(LIMITS.lineBytes),
  query: z.string().describe('The query string with which the provider sent the browser back'),
});
export type OidcFinish = z.infer<typeof oidcFinishSchema>;

/** `isNew` is true when the account had no player, and so one has been made, with a generated name. */
export const oidcSessionSchema = identitySchema.extend({ isNew: z.boolean() });
export type OidcSession = z.infer<typeof oidcSessionSchema>;
