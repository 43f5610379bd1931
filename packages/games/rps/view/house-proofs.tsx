import { counted } from 'fairground/game';
import { Proof, ProofPanel, type SnapshotSource } from 'fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { HOUSE_SEAT, type RpsSnapshot } from '../spec.ts';
import { advanceAudit, startAudit, type Check } from './audit.ts';

function Reveal({ check, verified }: { check: Check; verified: number }): ReactNode {
  const { status, number, round, commitment } = check;
  const move = round.moves[HOUSE_SEAT] ?? 'nothing';
  const sentences = {
    verified: `Round ${number}: the house played ${move}, just as it had sealed. Your browser has checked ${counted(verified, 'round')}.`,
    unchecked: `This browser did not see the seal for round ${number}, so it cannot vouch for it.`,
    failed: `In round ${number} the house played ${move}, which is not what it had sealed. Do not trust this server.`,
  };
  const values = { ...(commitment && { Commitment: commitment }), Opened: `${move}:${round.salt}` };
  return (
    <Proof status={status} values={values}>
      {sentences[status]}
    </Proof>
  );
}

export function HouseProofs({
  source,
  snapshot,
}: {
  source: SnapshotSource<RpsSnapshot>;
  snapshot: RpsSnapshot;
}): ReactNode {
  const [audit, setAudit] = useState(() => startAudit(snapshot));
  // React may draw once for several snapshots, and the audit needs each of them.
  useEffect(() => {
    const see = (seen: RpsSnapshot): void => setAudit((current) => advanceAudit(current, seen));
    see(source.snapshot);
    return source.snapshots.add(see);
  }, [source]);

  const shown = audit.failure ?? audit.last;
  return (
    <ProofPanel>
      {shown && <Reveal check={shown} verified={audit.verified} />}
      {audit.pending && snapshot.phase !== 'over' && (
        <Proof status="sealed" values={{ Commitment: audit.pending }}>
          The house has picked its move for round {audit.rounds + 1}, and cannot change it unnoticed.
        </Proof>
      )}
    </ProofPanel>
  );
}
