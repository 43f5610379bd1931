import type { Attempt, Challenge } from '@fairground/protocol';
import { Icon } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { dateAndTime } from '../ui/format.ts';
import styles from './challenge.module.css';
import { formatScore } from './challenges.ts';

function MatchLine({
  number,
  matchId,
  score,
  failure,
  verified,
  hasReplay,
}: Attempt['matches'][number] & { number: number }): ReactNode {
  return (
    <li data-failed={failure !== null}>
      {hasReplay ? <Link to={`/replays/${matchId}`}>Match {number}</Link> : <span>Match {number}</span>}
      <b>{formatScore(score)}</b>
      {verified !== null && (
        <span
          role="img"
          aria-label={verified ? 'Verified' : 'Not verified'}
          title={verified ? 'Verified' : 'Not verified'}
        >
          <Icon name={verified ? 'verified' : 'warning'} />
        </span>
      )}
      {failure && (
        <span className="hint wrap-anywhere" dir="auto">
          Lost. {failure}
        </span>
      )}
    </li>
  );
}

/** One entrant's attempts. The one that counts is open. */
export function Attempts({ challenge, attempts }: { challenge: Challenge; attempts: Attempt[] }): ReactNode {
  const [best] = attempts.toSorted((a, b) => b.score - a.score);
  return attempts.map((attempt) => (
    <details key={attempt.number} className={styles.attempt} open={attempt === best}>
      <summary>
        Attempt {attempt.number}: <b>{formatScore(attempt.score)}</b>
        {attempt === best && attempts.length > 1 && ', which counts'}{' '}
        <span className="hint">
          {dateAndTime(attempt.startedAt)}
          {attempt.matches.length < challenge.matches &&
            ` · ${attempt.matches.length} of ${challenge.matches} matches played${attempt.endedAt ? '' : '. The same command carries on.'}`}
        </span>
      </summary>
      <ol className={styles.matches}>
        {attempt.matches.map((match, index) => (
          <MatchLine key={match.matchId} number={index + 1} {...match} />
        ))}
      </ol>
    </details>
  ));
}
