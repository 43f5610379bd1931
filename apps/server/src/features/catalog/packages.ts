// The stored `.fgame` files.
import { manifestSchema, publishedSpec, type Manifest } from '@fairground/protocol';
import { sql } from 'kysely';
import type { Database, Db } from '../../db/tables.ts';
import { transact } from '../../db/transaction.ts';

/** Small rows keep each read short, and a backup's memory low. */
const PART_BYTES = 48 * 1024;
/** A package is kept for this long after it was stored, so that a room or a contest that is being made with it can be stored too. */
const GRACE_MS = 10 * 60_000;

export interface PackageHead {
  hash: string;
  api: number;
  manifest: Manifest;
}

export function toHead({
  hash,
  api,
  manifest,
}: {
  hash: string;
  api: number;
  manifest: string;
}): PackageHead {
  return { hash, api, manifest: manifestSchema.parse(JSON.parse(manifest)) };
}

export async function readHead(db: Db, hash: string): Promise<PackageHead | undefined> {
  const row = await db.selectFrom('packages').selectAll().where('hash', '=', hash).executeTakeFirst();
  return row && toHead(row);
}

export async function readBytes(db: Db, hash: string): Promise<Buffer | undefined> {
  const parts = await db
    .selectFrom('package_parts')
    .select('data')
    .where('hash', '=', hash)
    .orderBy('position')
    .execute();
  return parts.length > 0 ? Buffer.concat(parts.map(({ data }) => Buffer.from(data, 'base64'))) : undefined;
}

/** Starts a package's grace period again. Says false if it is not stored. */
export async function touchPackage(db: Db, hash: string, now: number): Promise<boolean> {
  const touched = await db
    .updateTable('packages')
    .set({ stored_at: now })
    .where('hash', '=', hash)
    .executeTakeFirstOrThrow();
  return touched.numUpdatedRows > 0n;
}

/** Call it in the transaction that stores what refers to it. */
export async function storePackage(
  db: Db,
  { hash, api, manifest }: PackageHead,
  bytes: Buffer,
  now: number,
): Promise<void> {
  if (await touchPackage(db, hash, now)) return;
  const free_text = Number(publishedSpec(manifest).hasFreeText);
  await db
    .insertInto('packages')
    .values({ hash, api, manifest: JSON.stringify(manifest), free_text, stored_at: now })
    .execute();
  for (let position = 0; position * PART_BYTES < bytes.length; position++) {
    const data = bytes.toString('base64', position * PART_BYTES, (position + 1) * PART_BYTES);
    await db.insertInto('package_parts').values({ hash, position, data }).execute();
  }
}

const IS_UNUSED = sql<boolean>`not exists (select 1 from installed_games where package = packages.hash)
  and not exists (select 1 from submissions where package = packages.hash)
  and not exists (select 1 from matches where package = packages.hash)
  and not exists (select 1 from tournaments where tournaments.packages like '%' || packages.hash || '%')`;

/** Deletes a package at once, unless anything refers to it. */
export async function dropIfUnused(db: Db, hash: string, storedBefore: number = Infinity): Promise<void> {
  const deleted = await db
    .deleteFrom('packages')
    .where('hash', '=', hash)
    .where('stored_at', '<', Math.min(storedBefore, Number.MAX_SAFE_INTEGER))
    .where(IS_UNUSED)
    .executeTakeFirstOrThrow();
  if (deleted.numDeletedRows > 0n) await db.deleteFrom('package_parts').where('hash', '=', hash).execute();
}

/** Deletes the packages that no game, submission, match or contest refers to. */
export async function sweepPackages({ reader, writer }: Database, now: number): Promise<void> {
  const unused = await reader.selectFrom('packages').select('hash').where(IS_UNUSED).execute();
  for (const { hash } of unused) await transact(writer, (db) => dropIfUnused(db, hash, now - GRACE_MS));
}
