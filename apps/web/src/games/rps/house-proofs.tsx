import type { Room } from '@fairground/client';
import { counted, isSnapshotOf, type SnapshotOf } from '@fairground/protocol';
import { HOUSE_SEAT } from '@fairground/games/rps/spec.ts';
import { useEffect, useState, type ReactNode } from 'react';
import { Proof, ProofPanel } from '../../proofs/proof.tsx';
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

export function HouseProofs({ room, snapshot }: { room: Room; snapshot: SnapshotOf<'rps'> }): ReactNode {
  const [audit, setAudit] = useState(() => startAudit(snapshot));
  // React may draw once for several snapshots, and the audit needs each of them.
  useEffect(() => {
    const see = (seen: Room['snapshot']): void => {
      if (isSnapshotOf(seen, 'rps')) setAudit((current) => advanceAudit(current, seen));
    };
    see(room.snapshot);
    return room.snapshots.add(see);
  }, [room]);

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
