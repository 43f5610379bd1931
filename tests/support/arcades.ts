import { afterAll, onTestFinished } from 'vitest';
import { ArcadeProcess, SMALL_HEAP } from './arcade-process.ts';
import { freshDatabaseUrl, ON_POSTGRES } from './engine.ts';

async function start(flags: string[]) {
  const engine =
    ON_POSTGRES && !flags.includes('--database-url') ? ['--database-url', await freshDatabaseUrl()] : [];
  return ArcadeProcess.start(...engine, ...flags);
}

/** A server for all the tests of a file. */
export async function arcadeForFile(...flags: string[]) {
  const arcade = await start(flags);
  afterAll(() => arcade.dispose());
  return arcade;
}

/** A server for one test, which may kill it. */
export async function arcadeForTest(...flags: string[]) {
  const arcade = await start(flags);
  onTestFinished(() => arcade.dispose());
  return arcade;
}

/** Its heap is so small that it has the least of every budget: 500 connections, and 4.8 MB of unsent data. */
export async function smallArcadeForTest(...flags: string[]) {
  const arcade = new ArcadeProcess(flags);
  onTestFinished(() => arcade.dispose());
  await arcade.restart(SMALL_HEAP);
  return arcade;
}

export async function getJson(url: string, init?: RequestInit) {
  return (await fetch(url, init)).json();
}
