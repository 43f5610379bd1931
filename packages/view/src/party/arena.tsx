import { TICKS_PER_SECOND } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { formatTime } from '../common/clock-time.ts';
import { useSelected, useSnapshot, type Controls, type SnapshotSource } from '../match/source.ts';
import type { KeyLabels } from '../stage/input/touch-controls.tsx';
import type { PlayfieldProps } from '../stage/render/playfield.tsx';
import { Stage } from '../stage/stage.tsx';
import { Podium } from './podium.tsx';
import type { ArenaSnapshot } from './arena-ships.ts';
import { PartyName } from './emblem.tsx';
import styles from './party.module.css';
import { rankSeats } from './ranks.ts';

const LEADERS_SHOWN = 5;
/** Names that changed places more often could not be read. */
const RANKS_MS = 400;
const URGENT_SECONDS = 15;

interface SourceProps {
  source: SnapshotSource<ArenaSnapshot>;
}

function Clock({ source }: SourceProps): ReactNode {
  const seconds = useSelected(source.snapshots, () => {
    const { tick, endTick = tick } = source.snapshot.view;
    return Math.ceil((endTick - tick) / TICKS_PER_SECOND);
  });
  return (
    <div className={styles.clock} role="timer" aria-label="Time left" data-urgent={seconds <= URGENT_SECONDS}>
      {formatTime(seconds * 1000)}
    </div>
  );
}

function Leaders({ source }: SourceProps): ReactNode {
  const { seats, view } = useSnapshot(source, RANKS_MS);
  const leaders = rankSeats(seats, view.scores).filter(({ score }) => score > 0);
  return (
    <ol className={styles.leaders} aria-label="Ranks">
      {leaders.slice(0, LEADERS_SHOWN).map((each) => (
        <li key={each.seat} data-rank={each.rank}>
          <PartyName seat={each} among={seats} />
          <b>{each.score.toLocaleString()}</b>
        </li>
      ))}
    </ol>
  );
}

/** The podium of a party match, sized for the frame around it. */
export function MatchPodium({
  seats,
  scores,
}: Pick<ArenaSnapshot, 'seats'> & { scores: number[] }): ReactNode {
  return (
    <div className={styles.podium}>
      <Podium players={rankSeats(seats, scores).map((each) => ({ ...each, points: each.score }))} />
    </div>
  );
}

function Ending({ source }: SourceProps): ReactNode {
  const { seats, view } = useSnapshot(source);
  return <MatchPodium seats={seats} scores={view.scores} />;
}

interface ArenaProps<S extends ArenaSnapshot> extends PlayfieldProps<S> {
  controls: Controls | undefined;
  keys: KeyLabels;
}

/** The whole room view of an arena: a `Stage` with the clock and the leaders along its top, and a podium at the end. */
export function Arena<S extends ArenaSnapshot>(props: ArenaProps<S>): ReactNode {
  const { source } = props;
  return (
    <Stage {...props} isOut={() => false} endTitle="Time is up" ending={<Ending source={source} />}>
      <div className={styles.band}>
        <Clock source={source} />
        <Leaders source={source} />
      </div>
    </Stage>
  );
}
