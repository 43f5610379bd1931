import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { findCabinet } from '../games/index.ts';
import { NotFound } from '../shell/not-found.tsx';
import { ButtonLink } from '../ui/button.tsx';
import { Deferred } from '../ui/deferred.tsx';
import { CabinetFrame } from './cabinet-frame.tsx';

export default function PlayPage(): ReactNode {
  const cabinet = findCabinet(useParams().game);
  if (!cabinet) return <NotFound />;
  return (
    <CabinetFrame
      cabinet={cabinet}
      subtitle={cabinet.tagline}
      tools={
        <ButtonLink to={`/leaderboards?game=${cabinet.id}`} icon="trophy" iconOnly="phone">
          High scores
        </ButtonLink>
      }
    >
      <Deferred>
        <cabinet.PlayPage cabinet={cabinet} />
      </Deferred>
    </CabinetFrame>
  );
}
