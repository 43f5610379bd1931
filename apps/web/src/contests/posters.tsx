import type { ContestSummary } from '@fairground/protocol';
import { Fragment, type ReactNode } from 'react';
import { when } from '../ui/format.ts';
import { Poster, PosterList } from './poster.tsx';
import { Byline, StatusLamp } from './status.tsx';
import { countEntrants, pathOfContest } from './wording.ts';

const WINNERS_NAMED = 3;

/** `children` are more posters for the same list. */
export function Posters({ list, children }: { list: ContestSummary[]; children?: ReactNode }): ReactNode {
  if (list.length === 0 && !children) return null;
  return (
    <PosterList>
      {list.map((contest) => (
        <Poster key={contest.id} game={contest.game} title={contest.title} to={pathOfContest(contest)}>
          <Byline contest={contest} />
          <p>
            <StatusLamp status={contest.status} format={contest.format} /> {countEntrants(contest)}
            {contest.endedAt !== null && ` · ${when(contest.endedAt)}`}
            {contest.winners.slice(0, WINNERS_NAMED).map(({ playerId, name }, index) => (
              <Fragment key={playerId}>
                {index === 0 ? ' · won by ' : ', '}
                <b>
                  <bdi>{name}</bdi>
                </b>
              </Fragment>
            ))}
          </p>
        </Poster>
      ))}
      {children}
    </PosterList>
  );
}
