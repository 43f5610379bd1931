import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { cleanText, idSchema, isBlank, nameSchema } from '../text.ts';
import { groupRefSchema } from './arcade.ts';
import { cardSchema } from './logins.ts';

const time = z.iso.datetime();

export const groupNameSchema = z.object({ name: nameSchema });

/** The groups that a player is in or runs. */
export const ownGroupsSchema = z.object({
  groups: z.array(groupRefSchema.extend({ role: z.enum(['member', 'organiser']) })),
});
export type OwnGroups = z.infer<typeof ownGroupsSchema>;

export const groupListSchema = z.object({ groups: z.array(groupRefSchema.extend({ memberCount: z.int() })) });
export type GroupList = z.infer<typeof groupListSchema>;

export const groupMemberSchema = z.object({
  playerId: z.string(),
  realName: z.string(),
  /** The name that everybody sees. */
  name: z.string(),
  username: z.string().nullable(),
  banned: z.boolean(),
  /** Null until the latest card has been used. */
  signedInAt: time.nullable(),
  /** Finished matches that are still stored, for each game that has any. */
  played: z.array(z.object({ game: z.string(), matches: z.int(), lastAt: time })),
  /** The end of their latest match, or their latest work on a challenge. */
  lastPlayedAt: time.nullable(),
});
export type GroupMember = z.infer<typeof groupMemberSchema>;

export const groupSchema = groupRefSchema.extend({
  organisers: z.array(z.object({ playerId: z.string(), name: z.string(), username: z.string().nullable() })),
  /** In order of real name. */
  members: z.array(groupMemberSchema),
});
export type Group = z.infer<typeof groupSchema>;

const memberCardSchema = cardSchema.extend({ realName: z.string() });
export type MemberCard = z.infer<typeof memberCardSchema>;

export const cardsSchema = z.object({ members: z.array(memberCardSchema) });

/** `members` are those whom this roster added, in its order. The rest of its rows were in the group already. */
export const rosterResultSchema = cardsSchema.extend({
  existing: z.array(z.object({ playerId: z.string(), realName: z.string() })),
});
export type RosterResult = z.infer<typeof rosterResultSchema>;

/** Rows count from 1, as in a spreadsheet. */
export const rosterPreviewSchema = z.object({
  members: z.array(
    z.object({
      row: z.int(),
      realName: z.string(),
      isNew: z.boolean(),
      /** Another row has the same name. Each becomes a member. */
      hasNamesake: z.boolean(),
    }),
  ),
  /** Titles, headers and totals. */
  skipped: z.array(z.object({ row: z.int(), text: z.string() })),
});
export type RosterPreview = z.infer<typeof rosterPreviewSchema>;

/** Without `playerIds`, it is for every member who has not used their card. */
export const newCardsSchema = z.object({ playerIds: z.array(idSchema).min(1).optional() });

export const realNameSchema = z
  .string()
  .overwrite(cleanText)
  .refine((name) => !isBlank(name), 'A name must not be blank.')
  .refine((name) => !name.includes('\uFFFD'), 'A character could not be read. Save the file as "CSV UTF-8".')
  .refine(
    (name) => Array.from(name).length <= LIMITS.realNameLength,
    `A name can be up to ${LIMITS.realNameLength} characters long.`,
  );

export const moveMemberSchema = z.object({
  groupId: idSchema,
  stay: z.boolean().default(false).describe('Stay in this group too'),
});

export const guestsSchema = z.object({
  guests: z.array(z.object({ id: z.string(), name: z.string(), createdAt: time, matches: z.int() })),
});
export type Guests = z.infer<typeof guestsSchema>;
