// A group's results for a spreadsheet: a row for each member, and columns for whatever any of them has played.
import type { Catalog, Group, GroupMember } from '@fairground/protocol';
import { asText, type Cell, type Columns } from '../../common/csv.ts';
import type { Db } from '../../db/tables.ts';
import { ALL_TIME, boardKey } from '../leaderboards/boards.ts';
import { readNightTable } from '../nights/group-table.ts';

const MEMBER_COLUMNS: Columns<GroupMember> = {
  real_name: ({ realName }) => asText(realName),
  username: ({ username }) => username && asText(username),
  name: ({ name }) => asText(name),
  player_id: ({ playerId }) => playerId,
  last_played: ({ lastPlayedAt }) => lastPlayedAt,
};

/** For each board, its rows by player. */
function byBoard<Row extends { board: string; player_id: string }>(
  rows: Row[],
): Map<string, Map<string, Row>> {
  const boards = new Map<string, Map<string, Row>>();
  for (const row of rows)
    boards.set(row.board, (boards.get(row.board) ?? new Map<string, Row>()).set(row.player_id, row));
  return boards;
}

export async function resultColumns(
  db: Db,
  catalog: Pick<Catalog, 'ids' | 'boardsOf'>,
  { id, members }: Group,
): Promise<Columns<GroupMember>> {
  const ids = db.selectFrom('group_members').select('player_id').where('group_id', '=', id);
  const bests = byBoard(
    await db
      .selectFrom('bests')
      .select(['board', 'player_id', 'minus_score', 'time_ms'])
      .where('player_id', 'in', ids)
      .where('period', '=', ALL_TIME)
      .execute(),
  );
  const ratings = byBoard(
    await db
      .selectFrom('ratings')
      .select(['board', 'player_id', 'rating', 'wins', 'draws', 'losses'])
      .where('player_id', 'in', ids)
      .execute(),
  );
  const columns = { ...MEMBER_COLUMNS };
  function add<Row>(heading: string, rows: Map<string, Row> | undefined, cell: (row: Row) => Cell): void {
    if (![...(rows?.values() ?? [])].some((row) => cell(row) !== null)) return;
    columns[heading] = ({ playerId }) => {
      const row = rows?.get(playerId);
      return row && cell(row);
    };
  }

  for (const game of catalog.ids) {
    const matchesOf = ({ played }: GroupMember): number =>
      played.find((line) => line.game === game)?.matches ?? 0;
    if (members.some(matchesOf)) columns[`${game}_matches`] = matchesOf;
    for (const { mode } of catalog.boardsOf(game))
      for (const team of ['solo', 'coop'] as const) {
        const board = boardKey({ game, mode, team, players: 'people' });
        const prefix = `${game}_${mode}${team === 'coop' ? '_coop' : ''}`;
        add(`${prefix}_best`, bests.get(board), ({ minus_score }) => 0 - minus_score);
        add(`${prefix}_time_ms`, bests.get(board), ({ time_ms }) => time_ms || null);
        add(`${prefix}_rating`, ratings.get(board), ({ rating }) => Math.round(rating));
        for (const tally of ['wins', 'draws', 'losses'] as const)
          add(`${prefix}_${tally}`, ratings.get(board), (row) => row[tally]);
      }
  }
  const { players } = await readNightTable(db, id);
  const table = new Map(players.map((line) => [line.playerId, line]));
  add('nights', table, ({ nights }) => nights);
  add('night_wins', table, ({ wins }) => wins);
  add('night_points', table, ({ points }) => points);
  return columns;
}
