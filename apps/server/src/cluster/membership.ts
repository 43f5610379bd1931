export interface NodeHealth {
  id: string;
  startedAt: number;
  rooms: number;
  sockets: number;
  leader: boolean;
  self: boolean;
}

/** This server's place among its peers. A lone server has none, and leads. */
export interface Membership {
  /** True on one node at a time, for work that one should do. Two can overlap briefly, so guard writes in SQL. */
  readonly isLeader: boolean;
  nodes(): Promise<NodeHealth[]>;
}

export type Load = Pick<NodeHealth, 'rooms' | 'sockets'>;

export function alone(startedAt: number, load: () => Load): Membership {
  const nodes = (): NodeHealth[] => [{ id: 'alone', startedAt, ...load(), leader: true, self: true }];
  return { isLeader: true, nodes: () => Promise.resolve(nodes()) };
}
