/** This server's place among its peers. A lone server has none, and leads. */
export interface Membership {
  /** True on one node at a time, for work that one should do. Two can overlap briefly, so guard writes in SQL. */
  readonly isLeader: boolean;
}

export const ALONE: Membership = { isLeader: true };
