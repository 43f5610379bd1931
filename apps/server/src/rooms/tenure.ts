/** A server's right to run rooms. In a cluster it is a lease, and one that has lapsed never comes back. */
export interface Tenure {
  /** Stored with each of its rooms. Null for a lone server. */
  readonly owner: string | null;
  holds(): boolean;
}

export const FOR_GOOD: Tenure = { owner: null, holds: () => true };
