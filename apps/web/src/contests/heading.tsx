import type { GameView } from '@fairground/view';
import type { ComponentProps, ReactNode } from 'react';
import styles from './heading.module.css';
import { Byline } from './status.tsx';

interface ContestHeadingProps {
  contest: ComponentProps<typeof Byline>['contest'];
  gameView: GameView | undefined;
  progress: ReactNode;
  /** Its buttons. */
  children: ReactNode;
}

export function ContestHeading({ contest, gameView, progress, children }: ContestHeadingProps): ReactNode {
  return (
    <div className={`row ${styles.marquee}`}>
      <div className={`artwork ${styles.artwork}`} aria-hidden="true">
        {gameView && <gameView.Artwork />}
      </div>
      <div className={styles.summary}>
        <h1>
          <bdi>{contest.title}</bdi>
        </h1>
        <Byline contest={contest} />
        <p className={styles.progress}>{progress}</p>
      </div>
      <div className="row">{children}</div>
    </div>
  );
}

export function OrganiserPanel({ advice, children }: { advice: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className={`row ${styles.organiser}`} aria-label="Organiser">
      <p>
        <b>You are the organiser.</b> {advice}
      </p>
      <div className="row">{children}</div>
    </section>
  );
}
