import { ButtonLink, Icon } from '@fairground/view';
import type { ReactNode } from 'react';
import styles from './scores.module.css';

export function Verified(): ReactNode {
  return (
    <span className={styles.verified} role="img" aria-label="Verified" title="Verified">
      <Icon name="verified" />
    </span>
  );
}

export function VerifiedLegend(): ReactNode {
  return (
    <p className={`hint ${styles.legend}`}>
      <span className={styles.verified}>
        <Icon name="verified" />
      </span>
      Verified: the server played the match again from its log, and got the same score.
    </p>
  );
}

export function ReplayLink({ matchId, of }: { matchId: string; of: ReactNode }): ReactNode {
  return (
    <ButtonLink to={`/replays/${matchId}`} variant="quiet" icon="play" iconOnly="always" title="Replay">
      Replay of {of}
    </ButtonLink>
  );
}
