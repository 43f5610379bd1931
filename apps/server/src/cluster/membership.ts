import type { AdminHealth } from '@fairground/protocol';
import type { RoomRouter } from '../rooms/router.ts';

export type NodeHealth = AdminHealth['nodes'][number];

/** This server's place among its peers. A single server has none, and is the leader. */
export interface Membership {
  /** True on one node at a time, for work that one should do. Two can overlap briefly, so guard writes in SQL. */
  readonly isLeader: boolean;
  nodes(): Promise<NodeHealth[]>;
}

export type Load = Pick<NodeHealth, 'rooms' | 'sockets'>;

/** How a server gets its rooms, and reaches those of others. */
export interface Node {
  readonly membership: Membership;
  readonly router: RoomRouter;
  /** Resumes the stored rooms that nobody is running. */
  open(): Promise<void>;
  /** Saves every room, for the next start or for another node. */
  close(): Promise<void>;
}
