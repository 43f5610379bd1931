import { rankSeats, useReply } from '@fairground/view';
import type { ReactNode } from 'react';
import { findView } from '../api/catalog.ts';
import { api } from '../api/identity.ts';
import { Poster, PosterList } from '../contests/poster.tsx';
import { Posters } from '../contests/posters.tsx';

const SHOWN = 3;
/** Some that have ended have no winner. */
const LOOKED_AT = 20;

function BestReplay({ matchId, game }: { matchId: string; game: string }): ReactNode {
  const index = useReply(matchId, () => api().replayIndex(matchId));
  if (!index?.ok) return null;
  const ranked = rankSeats(index.value.seats, index.value.result?.scores ?? []);
  const best = ranked.find(({ kind }) => kind !== 'house');
  return (
    <Poster game={game} title={`Replay: ${findView(game)?.title ?? game}`} to={`/replays/${matchId}`}>
      <p>
        <bdi>{best?.name}</bdi> scored {best?.score.toLocaleString()}.
      </p>
    </Poster>
  );
}

/** In place of the live rooms, while there are none: the latest champions, and the best replays. */
export default function HallOfFame(): ReactNode {
  const ended = useReply('champions', () => api().contests({ show: 'ended', limit: LOOKED_AT }));
  const highlights = useReply('highlights', () => api().highlights());
  const won = ended?.ok ? ended.value.contests.filter(({ winners }) => winners.length > 0) : [];
  const replays = highlights?.ok ? highlights.value.matches : [];
  return (
    <>
      <p className="soft">Start a game, and it shows here for anyone to watch.</p>
      {won.length > 0 && <h2>Champions</h2>}
      <Posters list={won.slice(0, SHOWN)} />
      {replays.length > 0 && (
        <>
          <h2>Best replays</h2>
          <PosterList>
            {replays.slice(0, SHOWN).map((replay) => (
              <BestReplay key={replay.matchId} {...replay} />
            ))}
          </PosterList>
        </>
      )}
    </>
  );
}
