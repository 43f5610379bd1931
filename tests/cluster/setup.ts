import type { TestProject } from 'vitest/node';
import { PostgresServer } from '../support/postgres.ts';

/** One PostgreSQL for every test that does not stop it. */
export async function setup(project: TestProject) {
  const server = await PostgresServer.start();
  project.provide('postgresUrl', server.url);
  return () => server.dispose();
}
