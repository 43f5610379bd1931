import { z } from 'zod';
import { gameInfoSchema, manifestSchema } from '../installed/manifest.ts';
import { hashSchema } from '../text.ts';
import { playerSchema } from './arcade.ts';

export const PACKAGE_TYPE = 'application/octet-stream';

const time = z.iso.datetime();

export const listedGameSchema = gameInfoSchema.extend({
  /** The hash of the package that new matches get. Absent for a built-in game. */
  package: hashSchema.optional(),
  /** False if it is switched off. */
  enabled: z.boolean(),
});
export type ListedGame = z.infer<typeof listedGameSchema>;

export const gameListSchema = z.object({ games: z.array(listedGameSchema) });

/** A client that is made for an older `api` must not take a seat. */
export const packageVersionSchema = z.object({ api: z.int() });
export const publishedPackageSchema = packageVersionSchema.extend({ manifest: manifestSchema });

const aboutSchema = gameInfoSchema
  .pick({ id: true, title: true, tagline: true, accent: true, artwork: true })
  .extend({ package: hashSchema });
export type AboutGame = z.infer<typeof aboutSchema>;

export const installedGameSchema = z.object({
  game: aboutSchema,
  /** What happened. `unchanged` means that this very file was installed already. */
  outcome: z.enum(['installed', 'updated', 'unchanged']),
});
export type InstalledGame = z.infer<typeof installedGameSchema>;

export const SUBMISSION_STATUSES = ['waiting', 'approved', 'declined'] as const;

export const submissionSchema = z.object({
  game: z.string(),
  title: z.string(),
  status: z.enum(SUBMISSION_STATUSES),
  /** What the host wrote on declining it. */
  note: z.string().nullable(),
  createdAt: time,
});
export type Submission = z.infer<typeof submissionSchema>;

export const submissionListSchema = z.object({ submissions: z.array(submissionSchema) });

export const adminGamesSchema = z.object({
  /** `failure` is why the server last switched it off. */
  installed: z.array(aboutSchema.extend({ installedAt: time, failure: z.string().nullable() })),
  /** Those that come with Fairground, and are not installed in this version. */
  available: z.array(aboutSchema),
  /** Those that were handed in. Whoever knows a `submission` can play that game. */
  waiting: z.array(aboutSchema.extend({ submission: z.string(), author: playerSchema, createdAt: time })),
});
export type AdminGames = z.infer<typeof adminGamesSchema>;
