import { ArcadeProcess } from './arcade-process.ts';
import { startBalancer } from './balancer.ts';
import { queryPostgres } from './postgres.ts';
import { ValkeyServer } from './valkey.ts';

/** Real nodes on one database, with a Valkey of their own and a balancer in front. */
export async function startCluster(databaseUrl: string, size: number, ...flags: string[]) {
  const valkey = await ValkeyServer.start();
  const shared = ['--database-url', databaseUrl, '--redis-url', valkey.url, ...flags];
  const starts = await Promise.allSettled(Array.from({ length: size }, () => ArcadeProcess.start(...shared)));
  const nodes = starts.flatMap((start) => (start.status === 'fulfilled' ? start.value : []));
  const balancer = await startBalancer(nodes.map(({ port }) => port));
  const dispose = async () => {
    balancer.close();
    await Promise.all([...nodes, valkey].map((each) => each.dispose()));
  };
  const failure = starts.find((start) => start.status === 'rejected');
  if (failure) {
    await dispose();
    throw failure.reason;
  }
  return {
    nodes,
    valkey,
    url: balancer.url,
    query: (sql: string, ...values: unknown[]) => queryPostgres(databaseUrl, sql, values),
    dispose,
  };
}
