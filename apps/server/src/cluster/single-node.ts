import type { Clock } from '../common/clock.ts';
import type { Directory } from '../rooms/directory.ts';
import { LocalRoomRouter } from '../rooms/router.ts';
import type { Load, Node, NodeHealth } from './membership.ts';

/** A server with no peers: every room is its own, and it needs neither lease nor broker. */
export function singleNode(directory: Directory, clock: Clock, load: () => Load): Node {
  const startedAt = clock.elapsed();
  const health = (): NodeHealth => ({
    id: 'alone',
    uptimeMs: Math.round(clock.elapsed() - startedAt),
    ...load(),
    leader: true,
    self: true,
  });
  return {
    membership: { isLeader: true, nodes: () => Promise.resolve([health()]) },
    router: new LocalRoomRouter(directory),
    open: () => directory.recover(),
    close: () => directory.stop(),
  };
}
