import type { ContestKindName, TournamentsQuery } from '@fairground/protocol';
import { ErrorBanner, Loading, Switch } from '@fairground/view';
import { useState, type ComponentType, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { api, usePlayer } from '../api/identity.ts';
import { ChallengeForm } from '../challenges/create-form.tsx';
import formStyles from '../contests/host-form.module.css';
import { Tile, type KindFormProps } from '../contests/host-form.tsx';
import { Posters } from '../contests/posters.tsx';
import { useLiveContests } from '../contests/use-live-contests.ts';
import { GroupChoice } from '../groups/group-choice.tsx';
import { useOwnGroups } from '../groups/use-own-groups.ts';
import { NightForm } from '../nights/create-form.tsx';
import { GroupNightTable } from '../nights/group-table.tsx';
import { TournamentForm } from '../tournaments/create-form.tsx';
import { usePages } from '../ui/use-pages.tsx';
import styles from './contests-page.module.css';

const PAGE_SIZE = 12;

const KINDS: {
  name: ContestKindName;
  title: string;
  pitch: string;
  KindForm: ComponentType<KindFormProps>;
}[] = [
  { name: 'night', title: 'Game night', pitch: 'A whole room, a big screen and phones', KindForm: NightForm },
  {
    name: 'tournament',
    title: 'Tournament',
    pitch: 'A bracket, a league or one run each',
    KindForm: TournamentForm,
  },
  {
    name: 'challenge',
    title: 'Challenge',
    pitch: 'Bots that are handed in by a deadline',
    KindForm: ChallengeForm,
  },
];

function OnNow({ group }: { group: string | undefined }): ReactNode {
  const { value: list, error } = useLiveContests(group);
  if (error) return <ErrorBanner error={error} />;
  if (!list) return <Loading />;
  if (list.length === 0)
    return <p className={`soft ${styles.quiet}`}>None is on right now. Hosting one takes a minute.</p>;
  return <Posters list={list} />;
}

function Past({ whose, group }: Pick<TournamentsQuery, 'whose' | 'group'>): ReactNode {
  const { pages, footer } = usePages((cursor) =>
    api().contests({ show: 'ended', whose, group, limit: PAGE_SIZE, cursor }),
  );
  const list = pages.flatMap((page) => page.contests);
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

/** Contests of every kind, and the form to host one. `kind` is the one that the form offers at first. */
export default function ContestsPage({ kind }: { kind: ContestKindName }): ReactNode {
  const playerId = usePlayer()?.id;
  const [onlyOwn, setOnlyOwn] = useState(false);
  const [chosenKind, setKind] = useState(kind);
  const [address, setAddress] = useSearchParams();
  const groups = useOwnGroups();
  const group = groups.find(({ id }) => id === address.get('group'))?.id;
  const whose = onlyOwn && playerId ? 'mine' : 'public';
  const kinds = (
    <div role="radiogroup" aria-label="Kind" className={formStyles.players}>
      {KINDS.map(({ name, title, pitch }) => (
        <Tile key={name} group="kind" checked={name === chosenKind} onChoose={() => setKind(name)}>
          <b>{title}</b> <span>{pitch}</span>
        </Tile>
      ))}
    </div>
  );
  return (
    <div className={`stack ${styles.page}`}>
      <title>Contests · Fairground</title>
      <h1 className="page-title">Contests</h1>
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
        <OnNow group={group} />
      </section>
      {group && <GroupNightTable groupId={group} />}
      {KINDS.map(
        ({ name, KindForm }) =>
          name === chosenKind && <KindForm key={name} groups={groups} initialGroup={group} kinds={kinds} />,
      )}
      <section className="stack" aria-labelledby="past">
        <div className={`row ${styles.heading}`}>
          <h2 id="past">Past contests</h2>
          {playerId && !group && <Switch label="Only mine" checked={onlyOwn} onChange={setOnlyOwn} />}
        </div>
        <Past key={`${whose} ${group}`} whose={whose} group={group} />
      </section>
    </div>
  );
}
