import { errorCode } from '../common/startup-error.ts';
import type { Db } from './tables.ts';

const DEADLOCK = '40P01';
const TRIES = 3;

/**
 * For work that changes several rows which another writer may want in another order. PostgreSQL undoes one of the
 * two, which is then run again. So `work` must change nothing but the database.
 */
export async function transact<Result>(writer: Db, work: (db: Db) => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await writer.transaction().execute(work);
    } catch (error) {
      if (errorCode(error) !== DEADLOCK || tries === TRIES) throw error;
    }
  }
}
