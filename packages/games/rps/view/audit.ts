import { opensCommitment } from '../commitment.ts';
import type { RpsRound, RpsSnapshot } from '../spec.ts';

type Seen = Pick<RpsSnapshot, 'matchId' | 'view'>;

export interface Check {
  status: 'verified' | 'unchecked' | 'failed';
  /** Counts from 1. */
  number: number;
  round: RpsRound;
  commitment: string | null;
}

/** This browser's own checks of the house, over one match. */
export interface Audit {
  matchId: string;
  rounds: number;
  /** The first commitment shown for the coming round. A later one cannot replace it. */
  pending: string | null;
  verified: number;
  last: Check | undefined;
  /** The first failure, which stays on show. */
  failure: Check | undefined;
}

function check(number: number, round: RpsRound, commitment: string | null): Check {
  if (commitment === null) return { status: 'unchecked', number, round, commitment };
  return { status: opensCommitment(commitment, round) ? 'verified' : 'failed', number, round, commitment };
}

export function startAudit({ matchId, view }: Seen): Audit {
  const last = view.last ? check(view.rounds, view.last, null) : undefined;
  return { matchId, rounds: view.rounds, pending: view.commitment, verified: 0, last, failure: undefined };
}

/** Snapshots can be skipped, so a reveal is checked only against a commitment seen for that very round. */
export function advanceAudit(audit: Audit, seen: Seen): Audit {
  const { view } = seen;
  if (seen.matchId !== audit.matchId) return { ...startAudit(seen), failure: audit.failure };
  if (view.rounds === audit.rounds || !view.last)
    return { ...audit, pending: audit.pending ?? view.commitment };
  const last = check(view.rounds, view.last, view.rounds === audit.rounds + 1 ? audit.pending : null);
  return {
    ...audit,
    rounds: view.rounds,
    pending: view.commitment,
    verified: audit.verified + (last.status === 'verified' ? 1 : 0),
    last,
    failure: audit.failure ?? (last.status === 'failed' ? last : undefined),
  };
}
