import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** In a process of its own, since the driver keeps a file locked until its statements are collected. */
const SCRIPT = `
  const [file, sql] = process.argv.slice(1);
  const database = new (require('libsql'))(file);
  console.log(JSON.stringify(/^select/.test(sql) ? database.prepare(sql).all() : (database.exec(sql), [])));
  database.exec('pragma wal_checkpoint(truncate)');`;

/** Runs SQL on a stopped server's database, and leaves all of its data in the one file. Gives the rows of a select. */
export function runSql(dataDir: string, sql: string) {
  const args = ['-e', SCRIPT, join(dataDir, 'fairground.db'), sql];
  return JSON.parse(
    execFileSync(process.execPath, args, { cwd: new URL('../..', import.meta.url), encoding: 'utf8' }),
  );
}
