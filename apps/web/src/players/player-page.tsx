import type { Player, Profile } from '@fairground/protocol';
import {
  accentOf,
  BotMark,
  BusyPage,
  ButtonLink,
  isBusy,
  Loading,
  Message,
  tagOf,
  useReply,
  ordinal,
} from '@fairground/view';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { boardsOf, findView } from '../api/catalog.ts';
import { api, usePlayer } from '../api/identity.ts';
import { Posters } from '../contests/posters.tsx';
import { pathOf } from '../leaderboards/board-choice.ts';
import { ReplayLink, Verified, VerifiedLegend } from '../leaderboards/marks.tsx';
import { describeDuels, Provisional } from '../leaderboards/rating.tsx';
import scores from '../leaderboards/scores.module.css';
import { stopwatch } from '../ui/format.ts';
import { History } from './history.tsx';
import styles from './player-page.module.css';

function Best({ best, player }: { best: Profile['bests'][number]; player: Player }): ReactNode {
  const { game, mode, team, rating } = best;
  const gameView = findView(game);
  const board = boardsOf(game).find((each) => each.mode === mode);
  const title = gameView?.title ?? game;
  const boardTitle = board?.title ?? mode;
  const place = `${ordinal(best.rank)} ${rating ? 'in the ratings' : 'of all time'}`;
  return (
    <li className={styles.best} style={gameView && accentOf(gameView)}>
      <h3>{title}</h3>
      <p className="soft">
        {boardTitle}
        {team === 'coop' && ', co-op'}
      </p>
      <p className={styles.score}>
        {best.score.toLocaleString()}
        {rating?.provisional && <Provisional />}{' '}
        {best.timeMs !== null && <small>in {stopwatch(best.timeMs)}</small>}
        {rating && <small>± {2 * rating.deviation}</small>}
      </p>
      {rating && <p>{describeDuels(rating)}</p>}
      <div className={styles.foot}>
        {board ? (
          <Link to={pathOf({ game, mode, team, players: player.bot ? 'bots' : 'people', around: player.id })}>
            {place}
          </Link>
        ) : (
          <span>{place}</span>
        )}
        {best.verified && <Verified />}
        <ReplayLink
          matchId={best.matchId}
          of={`the ${rating ? 'last duel' : 'best'} in ${title}, ${boardTitle}`}
        />
      </div>
    </li>
  );
}

export default function PlayerPage(): ReactNode {
  const { id = '' } = useParams();
  const own = usePlayer();
  const reply = useReply(id, () => api().profile(id));
  if (!reply) return <Loading />;
  if (!reply.ok) {
    if (isBusy(reply.error)) return <BusyPage />;
    const title = reply.error.code === 'player_not_found' ? 'No such player' : 'Cannot show this player';
    return (
      <Message sign="Who?" title={title} text={reply.error.message}>
        <ButtonLink to="/leaderboards" variant="primary">
          High scores
        </ButtonLink>
      </Message>
    );
  }

  const bests = [...reply.value.ratings, ...reply.value.bests];
  const { wins } = reply.value;
  const isOwn = own?.id === reply.value.player.id;
  // One's own name can change while the page is open.
  const player = isOwn ? own : reply.value.player;
  return (
    <div className={`stack ${styles.page}`}>
      <title>{`${player.name} · Fairground`}</title>
      <div className={styles.who}>
        <h1 className="page-title">
          <bdi>{player.name}</bdi>
          {player.bot && <BotMark />}
        </h1>
        <p className="soft">
          {player.bot ? 'Bot' : 'Player'} <bdi>{tagOf(player.id)}</bdi>{' '}
          {isOwn && <span className={scores.you}>You</span>}
        </p>
      </div>
      {wins.length > 0 && (
        <section className="stack" aria-labelledby="wins">
          <h2 id="wins">Wins</h2>
          <Posters list={wins} />
        </section>
      )}
      <section className="stack" aria-labelledby="bests" hidden={bests.length === 0 && wins.length > 0}>
        <h2 id="bests">{reply.value.ratings.length > 0 ? 'Ratings and bests' : 'Bests'}</h2>
        {bests.length === 0 ? (
          <div className={scores.vacancy}>
            <b>No high scores yet</b>
            <ButtonLink to="/" variant="primary">
              {isOwn ? 'Pick a cabinet' : 'Get there first'}
            </ButtonLink>
          </div>
        ) : (
          <ul className={`centered ${styles.bests}`}>
            {bests.map((best) => (
              <Best
                key={[best.game, best.mode, best.team, best.matchId].join()}
                best={best}
                player={player}
              />
            ))}
          </ul>
        )}
        {bests.some((best) => best.verified) && <VerifiedLegend />}
      </section>
      <History player={player} />
    </div>
  );
}
