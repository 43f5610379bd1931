import { Proof, useStore, type ProofStatus } from 'fairground/view';
import type { ReactNode } from 'react';
import type { DrawAudit } from '../audit.ts';
import { audits } from './audited-game.ts';

const STATUSES: Record<DrawAudit['verdict'], ProofStatus> = {
  holds: 'verified',
  fails: 'failed',
  unchecked: 'unchecked',
};

export function useAudits(roomId: string): DrawAudit[] {
  return useStore(audits).filter((audit) => audit.roomId === roomId);
}

/** What this browser found when it checked matches. */
export function Verdicts({ of }: { of: DrawAudit[] }): ReactNode {
  return of.map(({ matchId, name, verdict, text, seedHash, seed }) => (
    <Proof
      key={matchId}
      status={STATUSES[verdict]}
      values={{ 'Seed hash': seedHash, ...(seed && { Seed: seed }) }}
    >
      <bdi>{name}</bdi>’s game, in this browser: {text}
    </Proof>
  ));
}
