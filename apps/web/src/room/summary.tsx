import type { ReactNode } from 'react';
import type { Cabinet, SummaryProps } from '../games/cabinet.ts';
import { CabinetFrame } from '../play/cabinet-frame.tsx';
import { PlayerName } from '../player/player-name.tsx';
import { ButtonLink } from '../ui/button.tsx';
import { Deferred } from '../ui/deferred.tsx';
import { RecordLink, ReplayLink, Verdict } from './ending.tsx';
import { RatingChanges } from './rating-changes.tsx';
import styles from './summary.module.css';

interface Props extends Pick<SummaryProps, 'snapshot'> {
  cabinet: Cabinet;
  seat?: number;
  /** The link was down, so the server has not heard that the player left. */
  unheard: boolean;
}

function focus(heading: HTMLElement | null): void {
  heading?.focus();
}

/** What a player sees after Close. */
export function Summary({ cabinet, snapshot, seat, unheard }: Props): ReactNode {
  const { result, seats } = snapshot;
  return (
    <CabinetFrame cabinet={cabinet} subtitle={cabinet.describeRoom(snapshot.options)}>
      <section className={`panel stack ${styles.summary}`} aria-label="Summary">
        <h2 ref={focus} tabIndex={-1}>
          <Verdict state={snapshot} seat={seat} />
        </h2>
        {result && !snapshot.lobby && (
          <dl className={styles.scores}>
            {seats.map((each, index) => (
              <div key={index} data-winner={index === result.winner}>
                <dt>
                  <PlayerName seat={each} among={seats} />
                </dt>
                <dd>{result.scores[index]?.toLocaleString()}</dd>
              </div>
            ))}
          </dl>
        )}
        <RatingChanges state={snapshot} />
        {cabinet.Summary && !snapshot.lobby && (
          <Deferred>
            <cabinet.Summary snapshot={snapshot} seat={seat} />
          </Deferred>
        )}
        <p className="soft">
          {unheard
            ? 'The server did not answer when you left. It gives up your seat by itself.'
            : 'You have left the room, and are disconnected from it.'}
        </p>
        <div className="row">
          <ButtonLink to={`/play/${cabinet.id}`} state={{ again: snapshot.options }} variant="primary">
            Play again
          </ButtonLink>
          <ButtonLink to="/">Back to the hall</ButtonLink>
          {result && !snapshot.lobby && <ReplayLink of={snapshot} />}
          {result && !snapshot.lobby && <RecordLink matchId={snapshot.matchId} />}
        </div>
      </section>
    </CabinetFrame>
  );
}
