import Database from 'libsql';
import { join } from 'node:path';
import type { ArcadeProcess } from '../../tests/support/arcade-process.ts';

export const MATCHES_PER_PLAYER = 20;
/** This player has one match in fifty, so that one history grows with the database. */
export const REGULAR = 'p0';

const HEADER = JSON.stringify({
  id: 'bench',
  game: 'disks',
  rulesVersion: 1,
  options: { mode: 'arcade', seats: 1 },
  tuning: {},
  layoutSeed: '',
  seedHash: '0'.repeat(64),
});

/** The worst case for a leaderboard: every match is ranked, and every player is on the one board. They have no logs. */
export async function fill(arcade: ArcadeProcess, matches: number): Promise<void> {
  await arcade.kill('SIGTERM');
  const players = matches / MATCHES_PER_PLAYER;
  const database = new Database(join(arcade.dataDir, 'fairground.db'));
  database.exec(`
    pragma synchronous = off; pragma cache_size = -1000000; begin;
    create temp table played as
      with recursive count(n) as (select 0 union all select n + 1 from count where n + 1 < ${matches})
      select lower(hex(randomblob(13))) id, 1700000000000 + n * 1000 at, abs(random() % 100000) score,
        iif(n % 50 = 0, '${REGULAR}', 'p' || abs(random() % ${players})) player
      from count;
    insert into players (id, name, bot, created_at) select distinct player, 'Player ' || player, 0, 0 from played;
    insert into matches (id, room_id, game, visibility, origin, header, seed, created_at, ended_at, result,
        watchable, listed_ms, record_bytes, frame_bytes, pruned)
      select id, '', 'disks', 'public', 'created', '${HEADER}', '', at, at,
        '{"scores":[' || score || '],"winner":null,"reason":"finished"}', 1, 60000, 1, 1, 0 from played;
    insert into match_seats select id, 0, player, 'Player ' || player, 'person' from played;
    insert into history select player, at, id, 0, 'disks/arcade/solo/people', score, null from played;
    insert into bests
      select 'disks/arcade/solo/people', 'all', player, -max(score), 0, at, id, 0, max(score) || '/0' from played group by player;
    commit; pragma wal_checkpoint(truncate)`);
  database.close();
  await arcade.restart();
}
