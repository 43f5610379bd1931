import type { ErrorBody, TournamentsQuery, TournamentSummary } from '@fairground/protocol';
import { accentOf, ErrorBanner, Loading, Switch } from '@fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { findView } from '../api/catalog.ts';
import { usePlayer } from '../api/identity.ts';
import { GroupChoice } from '../groups/group-choice.tsx';
import { useOwnGroups } from '../groups/use-own-groups.ts';
import { when } from '../ui/format.ts';
import { usePages } from '../ui/use-pages.tsx';
import { CreateForm } from './create-form.tsx';
import { Byline, StatusLamp } from './parts/status.tsx';
import { tournaments } from './parts/use-tournament.ts';
import { countEntrants } from './parts/wording.ts';
import styles from './tournaments-page.module.css';

const POLL_MS = 5000;
const PAGE_SIZE = 12;

function Posters({ list }: { list: TournamentSummary[] }): ReactNode {
  if (list.length === 0) return null;
  return (
    <ul className={`columns ${styles.posters}`}>
      {list.map((tournament) => {
        const gameView = findView(tournament.game);
        return (
          <li key={tournament.id} style={gameView && accentOf(gameView)}>
            <div className="artwork still" aria-hidden="true">
              {gameView && <gameView.Artwork />}
            </div>
            <div>
              <h3>
                <Link className="stretched-link" to={`/tournaments/${tournament.id}`}>
                  <bdi>{tournament.title}</bdi>
                </Link>
              </h3>
              <Byline tournament={tournament} />
              <p>
                <StatusLamp status={tournament.status} /> {countEntrants(tournament)}
                {tournament.endedAt !== null && ` · ${when(tournament.endedAt)}`}
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** One group's, or else the player's own, which may be unlisted, and then everybody's. */
function OnNow({ hasPlayer, group }: { hasPlayer: boolean; group: string | undefined }): ReactNode {
  const [{ list, error }, setState] = useState<{ list?: TournamentSummary[]; error?: ErrorBody }>({});
  useEffect(() => {
    const owners: TournamentsQuery['whose'][] = hasPlayer && !group ? ['mine', 'public'] : ['public'];
    const poll = async (): Promise<void> => {
      const replies = await Promise.all(
        owners.map((whose) => tournaments().list({ show: 'live', whose, group })),
      );
      const all = replies.flatMap((reply) => (reply.ok ? reply.value.tournaments : []));
      const unique = new Map(all.map((tournament) => [tournament.id, tournament]));
      setState({ list: [...unique.values()], error: replies.find((reply) => !reply.ok)?.error });
    };
    void poll();
    const timer = setInterval(() => document.hidden || void poll(), POLL_MS);
    return () => clearInterval(timer);
  }, [hasPlayer, group]);
  if (!list) return <Loading />;
  if (error) return <ErrorBanner error={error} />;
  if (list.length === 0)
    return <p className={`soft ${styles.quiet}`}>None is on right now. Hosting one takes a minute.</p>;
  return <Posters list={list} />;
}

function Past({ whose, group }: Pick<TournamentsQuery, 'whose' | 'group'>): ReactNode {
  const { pages, footer } = usePages((cursor) =>
    tournaments().list({ show: 'ended', whose, group, limit: PAGE_SIZE, cursor }),
  );
  const list = pages.flatMap((page) => page.tournaments);
  return (
    <>
      <Posters list={list} />
      {pages.length > 0 && list.length === 0 && (
        <p className="soft">Results and replays will be kept here.</p>
      )}
      {footer}
    </>
  );
}

export default function TournamentsPage(): ReactNode {
  const playerId = usePlayer()?.id;
  const [onlyOwn, setOnlyOwn] = useState(false);
  const [address, setAddress] = useSearchParams();
  const groups = useOwnGroups();
  const group = groups.find(({ id }) => id === address.get('group'))?.id;
  const whose = onlyOwn && playerId ? 'mine' : 'public';
  return (
    <div className={`stack ${styles.page}`}>
      <title>Tournaments · Fairground</title>
      <h1 className="page-title">Tournaments</h1>
      <GroupChoice
        label="Show"
        groups={groups}
        value={group}
        onChange={(id) => setAddress(id ? { group: id } : {}, { replace: true })}
      />
      <section aria-labelledby="on-now">
        <h2 id="on-now" className="visually-hidden">
          On now
        </h2>
        <OnNow key={`${playerId} ${group}`} hasPlayer={playerId !== undefined} group={group} />
      </section>
      <CreateForm groups={groups} initialGroup={group} />
      <section className="stack" aria-labelledby="past">
        <div className={`row ${styles.heading}`}>
          <h2 id="past">Past tournaments</h2>
          {playerId && !group && <Switch label="Only mine" checked={onlyOwn} onChange={setOnlyOwn} />}
        </div>
        <Past key={`${whose} ${group}`} whose={whose} group={group} />
      </section>
    </div>
  );
}
