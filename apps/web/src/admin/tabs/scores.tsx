import { PERIODS, type LeaderboardEntry, type LeaderboardQuery, type Period } from '@fairground/protocol';
import { Choice, tagOf, ordinal } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { boardsOf, gameViews } from '../../api/catalog.ts';
import { PERIOD_TITLES } from '../../leaderboards/board-choice.ts';
import { when } from '../../ui/format.ts';
import styles from '../admin.module.css';
import { change, type AdminAction } from '../context.ts';
import { ActionButton, List, Quoted, Row } from '../list.tsx';
import { adminApi } from '../sign-in.tsx';

function allBoards(): { title: string; game: string; query: Partial<LeaderboardQuery> }[] {
  return gameViews().flatMap(({ id: game, title }) =>
    boardsOf(game).flatMap((board) =>
      (board.coop ? (['solo', 'coop'] as const) : (['solo'] as const)).map((team) => ({
        title: `${title}: ${board.title}${team === 'coop' ? ', co-op' : ''}`,
        game,
        query: { mode: board.mode, team },
      })),
    ),
  );
}

const FRESH_START: AdminAction = {
  title: 'Start the leaderboards afresh?',
  text: 'Every leaderboard of every game is emptied, and all duel ratings start again. Players keep their names, matches and replays.',
  action: 'Empty all leaderboards',
  done: 'The leaderboards are empty.',
  final: true,
  send: () => change('DELETE', 'scores'),
};

function ScoreRow({ rank, playerId, name, score, rating, matchId, endedAt }: LeaderboardEntry): ReactNode {
  const figure = score.toLocaleString();
  return (
    <Row
      title={
        <>
          {figure} · <bdi>{name}</bdi>
        </>
      }
      facts={[ordinal(rank), tagOf(playerId), when(endedAt)]}
    >
      <ActionButton
        adminAction={{
          title: rating ? 'Remove this rating?' : 'Remove this score?',
          text: rating ? (
            <>
              <Quoted>{name}</Quoted> loses the rating of {figure}, and starts again as a newcomer.
            </>
          ) : (
            <>
              The {figure} of <Quoted>{name}</Quoted> leaves the day’s, the week’s and the all-time list.
              Their next best takes its place.
            </>
          ),
          action: 'Remove it',
          done: 'It is off the leaderboard.',
          final: true,
          send: () => change('DELETE', `scores/${matchId}/${playerId}`),
        }}
      >
        Remove
      </ActionButton>
    </Row>
  );
}

export function Scores(): ReactNode {
  const [place, setPlace] = useState(0);
  const [period, setPeriod] = useState<Period>('all');
  const [players, setPlayers] = useState<LeaderboardQuery['players']>('people');
  const boards = allBoards();
  const board = boards[place];
  return (
    <>
      <div className={`row ${styles.filters}`}>
        <label>
          Leaderboard
          <select value={place} onChange={(event) => setPlace(Number(event.target.value))}>
            {boards.map(({ title }, index) => (
              <option key={index} value={index}>
                {title}
              </option>
            ))}
          </select>
        </label>
        <Choice
          label="Period"
          options={PERIODS}
          titleOf={(each) => PERIOD_TITLES[each]}
          value={period}
          onChange={setPeriod}
        />
        <Choice label="Players" options={['people', 'bots'] as const} value={players} onChange={setPlayers} />
      </div>
      <div className="row">
        <span className="soft">A new class?</span>
        <ActionButton adminAction={FRESH_START}>Start all afresh</ActionButton>
      </div>
      {board && (
        <List
          key={`${place} ${period} ${players}`}
          empty="This leaderboard is empty."
          keyOf={({ playerId }) => playerId}
          row={ScoreRow}
          read={async (cursor) => {
            const query = { ...board.query, period, players, cursor };
            const reply = await adminApi().leaderboard(board.game, query);
            return reply.ok
              ? { ok: true, value: { items: reply.value.entries, nextCursor: reply.value.nextCursor } }
              : reply;
          }}
        />
      )}
    </>
  );
}
