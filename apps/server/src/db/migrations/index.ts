import type { Migration } from 'kysely';
import { createPlayers } from './0001-players.ts';
import { createRooms } from './0002-rooms.ts';
import { createMatches } from './0003-matches.ts';
import { createScenes } from './0004-scenes.ts';
import { createLeaderboards } from './0005-leaderboards.ts';
import { createTournaments } from './0006-tournaments.ts';
import { createRatings } from './0007-ratings.ts';
import { createCluster } from './0009-cluster.ts';
import { createAdmin } from './0008-admin.ts';
import { createRetention } from './0010-retention.ts';
import { createOpponents } from './0011-opponents.ts';
import { createLogins } from './0012-logins.ts';
import { createGroups } from './0013-groups.ts';
import { createNights } from './0014-nights.ts';
import { createGames } from './0015-games.ts';
import { createChallenges } from './0016-challenges.ts';

/** They run in order of name. A released one is never edited: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  '0001-players': { up: createPlayers },
  '0002-rooms': { up: createRooms },
  '0003-matches': { up: createMatches },
  '0004-scenes': { up: createScenes },
  '0005-leaderboards': { up: createLeaderboards },
  '0006-tournaments': { up: createTournaments },
  '0007-ratings': { up: createRatings },
  '0008-admin': { up: createAdmin },
  '0009-cluster': { up: createCluster },
  '0010-retention': { up: createRetention },
  '0011-opponents': { up: createOpponents },
  '0012-logins': { up: createLogins },
  '0013-groups': { up: createGroups },
  '0014-nights': { up: createNights },
  '0015-games': { up: createGames },
  '0016-challenges': { up: createChallenges },
};
