import { PERIODS, type Period } from '@fairground/protocol';
import { accentOf, ButtonLink } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { boardsOf, findView } from '../api/catalog.ts';
import { api, usePlayer } from '../api/identity.ts';
import { useEnabledViews } from '../api/server-info.ts';
import { useOwnGroups } from '../groups/use-own-groups.ts';
import { NotFound } from '../ui/not-found.tsx';
import { usePages } from '../ui/use-pages.tsx';
import tabStyles from '../ui/tabs.module.css';
import { pathOf, PERIOD_TITLES, readChoice, type BoardChoice } from './board-choice.ts';
import styles from './leaderboards-page.module.css';
import { VerifiedLegend } from './marks.tsx';
import { RATING_LEGEND } from './rating.tsx';
import { ScoreTable } from './score-table.tsx';
import scores from './scores.module.css';

const PAGE_SIZE = 20;
/** Five above the player and five below. */
const AROUND_SIZE = 11;
const NOBODY_YET: Record<Period, string> = {
  day: 'No scores today',
  week: 'No scores this week',
  all: 'No scores yet',
};

interface TabsProps {
  label: string;
  choice: BoardChoice;
  /** Each tab's title, and what it changes. */
  tabs: [string, Partial<BoardChoice>][];
}

function Tabs({ label, choice, tabs }: TabsProps): ReactNode {
  if (tabs.length < 2) return null;
  return (
    <nav className={`centered ${tabStyles.tabs} ${styles.tabs}`} aria-label={label}>
      {tabs.map(([title, change]) => {
        const path = pathOf({ ...choice, ...change });
        return (
          <Link key={path} to={path} aria-current={path === pathOf(choice)}>
            {title}
          </Link>
        );
      })}
    </nav>
  );
}

function EmptyBoard({ choice, ownId }: { choice: BoardChoice; ownId: string | undefined }): ReactNode {
  const { around, period, players, game } = choice;
  const absent = around === ownId ? 'You are not on this list yet' : 'That player is not on this list';
  const open =
    players === 'bots' ? 'Write a bot, and first place is its own.' : 'First place is there for the taking.';
  return (
    <div className={scores.vacancy}>
      <b>{around ? absent : NOBODY_YET[period]}</b>
      <p className="soft">{around ? 'One ranked match in a public room is all it takes.' : open}</p>
      <ButtonLink to={`/play/${game}`} variant="primary">
        Play now
      </ButtonLink>
    </div>
  );
}

function List({ choice, ownId }: { choice: BoardChoice; ownId: string | undefined }): ReactNode {
  const { game, ...query } = choice;
  const { pages, footer } = usePages((cursor) =>
    api().leaderboard(game, { ...query, cursor, limit: query.around && !cursor ? AROUND_SIZE : PAGE_SIZE }),
  );
  const entries = pages.flatMap((page) => page.entries);
  if (pages.length > 0 && entries.length === 0) return <EmptyBoard choice={choice} ownId={ownId} />;
  return (
    <>
      {entries.length > 0 && <ScoreTable entries={entries} ownId={ownId} soughtId={choice.around} />}
      {footer}
    </>
  );
}

export default function LeaderboardsPage(): ReactNode {
  const [address] = useSearchParams();
  const ownId = usePlayer()?.id;
  const groups = useOwnGroups();
  const ranked = useEnabledViews().filter(({ id }) => boardsOf(id).length > 0);
  const read = readChoice(
    address,
    ranked.map(({ id }) => id),
  );
  const gameView = findView(read?.choice.game);
  if (!read || !gameView) return <NotFound />;
  const { choice, board } = read;

  const places: TabsProps['tabs'] = [['Top', { around: undefined }]];
  if (ownId) places.push(['Around me', { around: ownId }]);
  if (choice.around && choice.around !== ownId) places.push(['Around this player', {}]);
  const audiences: TabsProps['tabs'] = [['Everybody', { group: undefined }]];
  for (const { id, name } of groups) audiences.push([name, { group: id }]);
  if (choice.group && !groups.some(({ id }) => id === choice.group)) audiences.push(['This group', {}]);
  return (
    <div className={`stack ${styles.page}`} style={accentOf(gameView)}>
      <title>{`${gameView.title} high scores · Fairground`}</title>
      <h1 className="page-title">High scores</h1>
      <nav className={styles.games} aria-label="Game">
        {ranked.map((each) => (
          <Link
            key={each.id}
            to={pathOf({ ...choice, game: each.id, mode: undefined, team: undefined })}
            style={accentOf(each)}
            aria-current={each === gameView}
          >
            <span className="artwork still" aria-hidden="true">
              <each.Artwork />
            </span>
            <b>{each.title}</b>
          </Link>
        ))}
      </nav>
      <section className={`stack ${scores.screen}`} aria-labelledby="board-title">
        <div className={styles.heading}>
          <h2 id="board-title">
            {gameView.title}: {board.title}
          </h2>
          <p className="soft">Ranked by {board.rankedBy.toLowerCase()}</p>
        </div>
        <div className={`centered ${styles.filters}`}>
          <Tabs
            label="Mode"
            choice={choice}
            tabs={boardsOf(gameView.id).map(({ title, mode }) => [title, { mode }])}
          />
          <Tabs
            label="Period"
            choice={choice}
            tabs={PERIODS.map((period) => [PERIOD_TITLES[period], { period }])}
          />
          {board.coop && (
            <Tabs
              label="Team"
              choice={choice}
              tabs={[
                ['Solo', { team: 'solo' }],
                ['Co-op', { team: 'coop' }],
              ]}
            />
          )}
          <Tabs
            label="Players"
            choice={choice}
            tabs={[
              ['People', { players: 'people' }],
              ['Bots', { players: 'bots' }],
            ]}
          />
          <Tabs label="Group" choice={choice} tabs={audiences} />
          <Tabs label="Place" choice={choice} tabs={places} />
        </div>
        <List key={`${pathOf(choice)} ${choice.group && ownId}`} choice={choice} ownId={ownId} />
      </section>
      {board.rated ? <p className={`hint ${scores.legend}`}>{RATING_LEGEND}</p> : <VerifiedLegend />}
    </div>
  );
}
