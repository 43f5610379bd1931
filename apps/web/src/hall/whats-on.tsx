import { ButtonLink, useReply, type GameView } from '@fairground/view';
import type { ReactNode } from 'react';
import { api } from '../api/identity.ts';
import { useEnabledViews } from '../api/server-info.ts';
import { Poster } from '../contests/poster.tsx';
import { Posters } from '../contests/posters.tsx';
import { useLiveContests } from '../contests/use-live-contests.ts';
import { isOpenToPeople } from '../contests/wording.ts';
import styles from './live-rooms.module.css';

const CONTESTS_SHOWN = 5;

function Daily({ game, daily }: { game: string; daily: NonNullable<GameView['daily']> }): ReactNode {
  const board = useReply(game, () => api().leaderboard(game, { mode: daily.board, period: 'day', limit: 1 }));
  const best = board?.ok ? board.value.entries[0] : undefined;
  return (
    <Poster game={game} title={daily.title} to={`/play/${game}`}>
      <p className="soft">The same for everybody until midnight.</p>
      <p>
        {best ? (
          <>
            <bdi>{best.name}</bdi> leads, with {best.score}.
          </>
        ) : (
          'Nobody has a score yet.'
        )}
      </p>
    </Poster>
  );
}

/** The contests that can be entered now, and what is on for today only. */
export default function WhatsOn(): ReactNode {
  const open =
    useLiveContests().value?.filter(
      (contest) => contest.status === 'open' || contest.kind === 'challenge' || isOpenToPeople(contest),
    ) ?? [];
  return (
    <section className={`stack ${styles.live}`} aria-labelledby="whats-on">
      <div className={`row ${styles.whatsOn}`}>
        <h2 id="whats-on">What’s on</h2>
        <ButtonLink to="/go" variant="quiet" icon="qr">
          Join with a code
        </ButtonLink>
        <ButtonLink to="/nights" variant="quiet" icon="trophy">
          Host a game night
        </ButtonLink>
      </div>
      <Posters list={open.slice(0, CONTESTS_SHOWN)}>
        {useEnabledViews().map(({ id, daily }) => daily && <Daily key={id} game={id} daily={daily} />)}
      </Posters>
    </section>
  );
}
