import { z } from 'zod';
import { pageQuerySchema, playerSchema } from './arcade.ts';
import { loginSchema } from './logins.ts';
import { seatKindSchema } from '../record.ts';
import { visibilitySchema } from '../snapshot.ts';
import { tournamentSummarySchema } from './tournament.ts';

/** What stands where a name was. */
export const HIDDEN_NAME = 'Hidden name';
export const ERASED_NAME = 'Erased player';

const MAX_SEARCH_LENGTH = 200;
const time = z.iso.datetime();

export const searchQuerySchema = pageQuerySchema.extend({
  search: z
    .string()
    .max(MAX_SEARCH_LENGTH)
    .default('')
    .describe('Part of a name or an id. Spaces, punctuation, letter case and accents make no difference.'),
});
export type SearchQuery = z.infer<typeof searchQuerySchema>;

export interface AdminPage<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function adminPageSchema<Item>(item: z.ZodType<Item>): z.ZodType<AdminPage<Item>, unknown> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** In the order of a sweep: deleting a record deletes its replay too, and can leave its players unused. */
export const BUDGET_KINDS = ['records', 'replays', 'scenes', 'tournaments', 'guests'] as const;
export type BudgetKind = (typeof BUDGET_KINDS)[number];

const budgetUseSchema = z.object({
  kind: z.enum(BUDGET_KINDS),
  /** Both are bytes for records and replays, and counts for the others. */
  used: z.number(),
  budget: z.number(),
  /** How many have ever been deleted to meet the budget. */
  deleted: z.object({ ofBots: z.int(), ofPeople: z.int(), lastAt: time }).nullable(),
});
export type BudgetUse = z.infer<typeof budgetUseSchema>;

/** For each thing that a server can run out of, the share that is in use. At 1 it is full. */
const fullnessSchema = z.object({
  ticks: z.number(),
  memory: z.number(),
  rooms: z.number(),
  connections: z.number(),
  unsent: z.number(),
});
export type ServerFullness = z.infer<typeof fullnessSchema>;

export const adminHealthSchema = z.object({
  version: z.string(),
  hasJoinCode: z.boolean(),
  storage: z.object({ engine: z.string(), bytes: z.number() }),
  /** Set once the database has been found damaged. It says what to do. */
  damage: z.string().nullable(),
  budgets: z.array(budgetUseSchema),
  counts: z.object({ rooms: z.int(), players: z.int(), banned: z.int(), matches: z.int(), scenes: z.int() }),
  /** On the node that answers, since it started. Null until a real-time game has been played there. */
  ticks: z.object({ meanLateMs: z.number(), lateShare: z.number() }).nullable(),
  /** Of the node that answers. */
  fullness: fullnessSchema,
  /** When the leaderboards were last started afresh. */
  boardsSince: time.nullable(),
  nodes: z.array(
    z.object({
      id: z.string(),
      uptimeMs: z.number(),
      rooms: z.int(),
      sockets: z.int(),
      leader: z.boolean(),
      self: z.boolean(),
    }),
  ),
});
export type AdminHealth = z.infer<typeof adminHealthSchema>;

export const backupStatusSchema = z.object({
  /** Null if the server was started with `--backup-dir off`. */
  folder: z.string().nullable(),
  /** The node that answers is making one now. */
  running: z.boolean(),
  /** The newest first. Each was read back and checked after it was written. */
  backups: z.array(z.object({ name: z.string(), at: time, bytes: z.number() })),
  /** Set if the latest try failed. */
  failure: z.object({ at: time, reason: z.string() }).nullable(),
});
export type BackupStatus = z.infer<typeof backupStatusSchema>;

export const adminRoomSchema = z.object({
  id: z.string(),
  game: z.string(),
  visibility: visibilitySchema,
  spectating: z.boolean(),
  tournamentId: z.string().nullable(),
  /** A line client has no player, and so no id. */
  members: z.array(z.object({ playerId: z.string().nullable(), name: z.string(), kind: seatKindSchema })),
  createdAt: time,
});
export type AdminRoom = z.infer<typeof adminRoomSchema>;

export const adminPlayerSchema = playerSchema.extend({
  banned: z.boolean(),
  createdAt: time,
  login: loginSchema.nullable(),
  /** Of a bot that runs with a bot key. */
  owner: z.object({ id: z.string(), name: z.string() }).nullable(),
});
export type AdminPlayer = z.infer<typeof adminPlayerSchema>;

/** A `seat` has a name of its own, as at the vending machine. */
export const adminNameSchema = z.object({
  name: z.string(),
  kinds: z.array(z.enum(['player', 'line', 'seat', 'author', 'tournament'])),
  lastUsedAt: time,
});
export type AdminName = z.infer<typeof adminNameSchema>;

export interface AdminScene<Scene = { author: string }> {
  id: string;
  scene: Scene;
  hidden: boolean;
  createdAt: string;
}

export function adminSceneSchema<Scene>(scene: z.ZodType<Scene>): z.ZodType<AdminScene<Scene>> {
  return z.object({ id: z.string(), scene, hidden: z.boolean(), createdAt: time });
}

export const adminTournamentSchema = tournamentSummarySchema.pick({
  id: true,
  title: true,
  game: true,
  visibility: true,
  status: true,
  organiser: true,
  createdAt: true,
});
export type AdminTournament = z.infer<typeof adminTournamentSchema>;

export const auditEntrySchema = z.object({
  id: z.int(),
  at: time,
  action: z.enum([
    'closeRoom',
    'renamePlayer',
    'banPlayer',
    'unbanPlayer',
    'erasePlayer',
    'eraseOwnMember',
    'hideName',
    'allowName',
    'hideScene',
    'showScene',
    'removeScore',
    'resetBoards',
    'cancelTournament',
    'changeSettings',
    'newScreenKey',
    'revokeScreenKey',
    'downloadBackup',
    'createLogin',
    'resetPassword',
    'addOrganiser',
    'removeOrganiser',
    'createGroup',
    'renameGroup',
    'deleteGroup',
    'addMembers',
    'newCards',
    'correctMember',
    'moveMember',
    'removeMember',
    'attachGuest',
    'addGroupOrganiser',
    'removeGroupOrganiser',
    'installGame',
    'removeGame',
    'declineGame',
    'stopFailingGame',
  ]),
  /** The organiser who acted. Null for whoever holds the admin token. */
  actor: z.object({ id: z.string(), name: z.string(), username: z.string().nullable() }).nullable(),
  /** The name, title or id that was acted on. */
  subject: z.string().nullable(),
  detail: z.string().nullable(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;
