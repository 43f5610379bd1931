import {
  ButtonLink,
  GameFrame,
  PlayerName,
  RecordLink,
  ReplayLink,
  WinnerText,
  type GameView,
  type SummaryProps,
} from '@fairground/view';
import type { ReactNode } from 'react';
import { useEnabledViews } from '../api/server-info.ts';
import { Deferred } from '../ui/deferred.tsx';
import { RatingChanges } from './rating-changes.tsx';
import styles from './summary.module.css';

interface Props extends Pick<SummaryProps, 'snapshot'> {
  gameView: GameView;
  seat?: number;
  /** The link was down, so the server has not heard that the player left. */
  unheard: boolean;
}

function focus(heading: HTMLElement | null): void {
  heading?.focus();
}

/** What a player sees after Close. */
export function Summary({ gameView, snapshot, seat, unheard }: Props): ReactNode {
  const isOn = useEnabledViews().some(({ id }) => id === gameView.id);
  const { result, seats } = snapshot;
  return (
    <GameFrame gameView={gameView} subtitle={gameView.describeRoom(snapshot.options)}>
      <section className={`panel stack ${styles.summary}`} aria-label="Summary">
        <h2 ref={focus} tabIndex={-1}>
          <WinnerText state={snapshot} seat={seat} />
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
        {gameView.Summary && !snapshot.lobby && (
          <Deferred>
            <gameView.Summary snapshot={snapshot} seat={seat} />
          </Deferred>
        )}
        <p className="soft">
          {unheard
            ? 'The server did not answer when you left. It gives up your seat by itself.'
            : 'You have left the room, and are disconnected from it.'}
        </p>
        <div className="row">
          {isOn && (
            <ButtonLink to={`/play/${gameView.id}`} state={{ again: snapshot.options }} variant="primary">
              Play again
            </ButtonLink>
          )}
          <ButtonLink to="/">Back to the hall</ButtonLink>
          {result && !snapshot.lobby && <ReplayLink of={snapshot} />}
          {result && !snapshot.lobby && <RecordLink matchId={snapshot.matchId} />}
        </div>
      </section>
    </GameFrame>
  );
}
