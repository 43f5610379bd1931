const SECOND = 1000;
const MINUTE = 60 * SECOND;
const KIB = 1024;

/** Every size, count, rate and wait that the arcade enforces. `npm run docs` copies these comments to the reference. */
export const LIMITS = {
  /** Characters in a name, once spaces are tidied. Beyond it: `invalid_request`. */
  nameLength: 40,
  /** Characters in a vending guess's client seed. Beyond it: `invalid_action`. */
  clientSeedLength: 256,
  /** Characters in an action's id. Beyond it: `invalid_request`. */
  actionIdLength: 64,
  /** Characters in a real name on a roster. Beyond it: `invalid_file`. */
  realNameLength: 100,
  /** Characters in a username. Beyond it: `invalid_request`. */
  usernameLength: 60,
  /** The fewest characters in a password. Below it: `invalid_request`. */
  shortestPassword: 8,
  /** Characters in a password. Beyond it: `invalid_request`. */
  passwordLength: 200,
  /** Characters in the arcade's welcome text. Beyond it: `invalid_request`. */
  welcomeLength: 500,
  /** Characters in the join code. Beyond it: `invalid_request`, or the server does not start. */
  joinCodeLength: 100,
  /** A player's accepted action ids in a room, for its last 64 players. Beyond it: the oldest is forgotten. */
  rememberedActionIds: 1000,

  /** A Socket.IO message. Binary attachments are not allowed. Beyond it: the connection closes. */
  messageBytes: 16 * KIB,
  /** Levels of nesting in a Socket.IO request. Beyond it: `too_large`. */
  messageDepth: 32,
  /** An HTTP body, or a scene file. Beyond it: `too_large`. */
  bodyBytes: 256 * KIB,
  /** A refused body that is still read to its end, so that its sender gets the error. Beyond it: the connection may close first. */
  discardedBodyBytes: 64 * KIB * KIB,
  /** A roster. Beyond it: `too_large`. */
  rosterBytes: KIB * KIB,
  /** A roster's rows, up to the last that holds anything. Beyond it: `too_large`. */
  rosterRows: 3000,
  /** A roster's columns. Beyond it: `too_large`. */
  rosterColumns: 200,
  /** Values in an HTTP body. Beyond it: `invalid_request`. */
  bodyValues: 1000,
  /** Unanswered HTTP requests on one connection. Beyond it: `server_full`, and the connection closes. */
  pipelinedRequests: 100,
  /** A line on the line port. Beyond it: the connection closes. */
  lineBytes: KIB,
  /** A line client's unanswered lines and unread answers. Beyond it: the connection closes. */
  lineBacklogBytes: 128 * KIB,
  /** What a bot prints with no line end. Beyond it: the runner stops. */
  botLineBytes: 64 * KIB,
  /** A bot's lines in a row that are no answer. Beyond it: the runner stops. */
  botSkippedLines: 1000,
  /** A match record given to `verify`. Beyond it: refused. */
  fileBytes: 64 * KIB * KIB,
  /** Nesting in a JSON file or body. Beyond it: refused. */
  fileDepth: 32,
  /** Values in a JSON file. Beyond it: refused. */
  fileValues: 4_000_000,
  /** `limit` on a paged route. Beyond it: `invalid_request`. */
  pageSize: 200,
  /** Asteroids in a scene. Beyond it: `invalid_request`. */
  sceneAsteroids: 24,
  /** Aliens in a scene. Beyond it: `invalid_request`. */
  sceneAliens: 8,
  /** A `.fgame` file. Beyond it: `too_large`. */
  packageBytes: KIB * KIB,
  /** What a `.fgame` file holds, once it is unpacked. Beyond it: `too_large`. */
  unpackedBytes: 4 * KIB * KIB,
  /** An installed game's rules, as packed. Beyond it: `invalid_game`. */
  gameRulesBytes: 256 * KIB,
  /** An installed game's `artwork.svg`. Beyond it: `invalid_game`. */
  gameArtworkBytes: 16 * KIB,
  /** Values in an installed game's spec, schemas included. Beyond it: `invalid_game`. */
  gameSpecValues: 3000,
  /** An installed game's options, or one of its actions. Beyond it: `too_large`. */
  gameInputBytes: 2 * KIB,
  /** The state of an installed game's match, as JSON. Beyond it: `game_failed`. */
  gameStateBytes: 128 * KIB,
  /** Its view, private views and stage together. Beyond it: `game_failed`. */
  gameViewBytes: 64 * KIB,
  /** The memory of one installed game's sandbox, on each node. Beyond it: `game_failed`. */
  gameMemoryBytes: 32 * KIB * KIB,
  /** Seats in an installed game. Beyond it: `invalid_game`. */
  gameSeats: 16,
  /** Installed games. Beyond it: `too_many_games`. */
  installedGames: 200,
  /** Games that have been handed in and wait for the host. Beyond it: `too_many_games`. */
  waitingGames: 200,
  /** The games that one player has handed in. Beyond it: `too_many_games`, or the oldest that the host has answered is forgotten. */
  submissionsPerPlayer: 5,
  /** Games handed in from an address. Beyond it: `rate_limited`. */
  submissionsPerMinute: 60,
  /** Failures of an installed game's rules on one node, within `gameFailureMs`. At it: the game is switched off. */
  gameFailures: 3,
  /** Characters in a title. Beyond it: `invalid_request`. */
  tournamentTitleLength: 60,

  /** Events on a socket, or lines from a line client. Beyond it: `rate_limited`; lines wait their turn. */
  eventsPerSecond: 500,
  /** Events on a socket at once. Beyond it: `rate_limited`. */
  eventBurst: 1000,
  /** Packets of any kind on a socket. Beyond it: the connection closes. */
  floodPerSecond: 1000,
  /** Packets on a socket at once. Beyond it: the connection closes. */
  floodBurst: 3000,
  /** Packets that any socket may send, whatever its address does. Three seconds' worth may come at once. */
  ownPacketsPerSecond: 30,
  /** Further packets from all the sockets of an address, and three times as many at once. Beyond it: the sender's connection closes. */
  addressPacketsPerSecond: 8000,
  /** API requests from an address. Beyond it: `rate_limited`. */
  requestsPerMinute: 20_000,
  /** New players from an address, and as many renames. Beyond it: `rate_limited`. */
  signUpsPerMinute: 1200,
  /** Transfer codes tried from an address, and as many made. Beyond it: `rate_limited`. */
  transferTriesPerMinute: 600,
  /** Different wrong join codes from an address. Beyond it: `rate_limited`. */
  wrongCodesPerMinute: 100,
  /** Different wrong admin tokens from an address. Beyond it: `rate_limited`. */
  wrongAdminTokensPerMinute: 10,
  /** Wrong passwords for one username from one address, until none has come for a quarter of an hour. Beyond it: a pause follows each. */
  wrongPasswords: 5,
  /** Likewise, for one username from all addresses. Beyond it: a short pause follows each. */
  wrongPasswordsPerUsername: 50,
  /** Likewise, for all usernames from one address. Beyond it: a short pause follows each. */
  wrongPasswordsPerAddress: 300,
  /** Downloads of a player's own data from an address, and as many erasures of players and of bots. Beyond it: `rate_limited`. */
  ownDataRequestsPerMinute: 100,
  /** All addresses together get the wrong codes and tokens of this many. */
  wrongGuessAddresses: 10,
  /** What each player may still use, in percent of a limit that their address has reached. */
  reservePercent: 2,
  /** A player's HTTP requests that their address's rate cannot refuse, on routes with no limit of their own. */
  ownRequestsPerMinute: 60,
  /** A player's new sockets that their address's rate cannot refuse. */
  ownConnectionsPerMinute: 5,
  /** A player's new rooms that their address's rate cannot refuse. */
  ownRoomsPerMinute: 3,
  /** New sockets and line clients from an address. Beyond it: `rate_limited`. */
  connectionsPerMinute: 6000,
  /**
   * Open sockets and line clients from an address, or a third of the connections that the server has memory for. Beyond
   * it: `rate_limited`.
   */
  connectionsPerAddress: 2000,
  /** New rooms and quick matches from an address. Beyond it: `rate_limited`. */
  newRoomsPerMinute: 3000,
  /** Scenes stored from an address. Beyond it: `rate_limited`. */
  newScenesPerMinute: 600,
  /** New tournaments from an address, unless `--no-rate-limit`. Beyond it: `rate_limited`. */
  newTournamentsPerMinute: 120,
  /** Reactions from a socket. Beyond it: `rate_limited`. */
  reactionsPerSecond: 1,
  /** Reactions from a socket at once. Beyond it: `rate_limited`. */
  reactionBurst: 5,
  /** Reactions in a room, each second. Beyond it: `rate_limited`. */
  roomReactionsPerSecond: 20,
  /** Actions, such as restarts, in a real-time room each second. Keys are not counted. Beyond it: `rate_limited`. */
  realtimeActionsPerSecond: 10,

  /** Open rooms on a server. Beyond it: `server_full`. */
  rooms: 10_000,
  /** A player who has this many rooms in use counts as a heavy one. */
  ordinaryRooms: 3,
  /** How full the server may be, in ticks or memory, for a heavy player to get one more. Beyond it: `server_full`. */
  heavyPlayerPercent: 50,
  /** What one address may take of the server's rooms, ticks and memory. Beyond it: `server_full`. */
  addressPercent: 90,
  /** The memory of the rooms that one address has in use. Beyond it: `server_full`. */
  addressRoomBytes: 256 * KIB * KIB,
  /** Requests that wait for their turn, from all sockets. Beyond it: `rate_limited`, for a socket that has three waiting. */
  queuedRequests: 3000,
  /** Rooms in which one player has a seat. Beyond it: `too_many_rooms`. */
  seatsPerPlayer: 50,
  /** Devices that are signed in as one player. Beyond it: the oldest token ends. */
  tokensPerPlayer: 50,
  /** Logins, from which a guest can no longer add one. Cards and single sign-on still work. Beyond it: `server_full`. */
  logins: 100_000,
  /** Members of a group. Beyond it: `group_full`. */
  groupMembers: 1000,
  /** The groups that an organiser runs. Beyond it: `too_many_groups`. */
  groupsPerOrganiser: 100,
  /** All groups. Beyond it: `too_many_groups`. */
  groups: 1000,
  /** Bots that one person owns. Beyond it: `too_many_bots`. */
  botsPerOwner: 100,
  /** Rooms that one socket watches or plays in. Beyond it: `too_many_rooms`. */
  roomsPerConnection: 100,
  /** A room's snapshots and acks that are waiting for the disk. Beyond it: `storage_unavailable`. */
  unstoredEffects: 4000,
  /** Connections in a room from which spectators may get packs of frames. */
  packedCrowd: 50,
  /** Packets that a socket's network has not taken. Beyond it: snapshots are skipped until it has. */
  backlogPackets: 64,
  /** The size of those packets. Beyond it: snapshots and feeds are skipped likewise. */
  skippingBytes: 512 * KIB,
  /** The size of those packets, with answers, which are never skipped. Beyond it: the connection closes. */
  backlogBytes: 8 * KIB * KIB,
  /** Stored scenes. Beyond it: some are deleted. */
  storedScenes: 20_000,
  /** The part of a storage budget that one producer may hold before its data goes first. */
  fairSharePercent: 2,
  /** The use of a storage budget from which the log and the admin page warn. */
  budgetWarningPercent: 80,
  /**
   * Guests over a day old who are in no stored match, tournament or open room, and have no scene or bot. Beyond it: some
   * are deleted.
   */
  unusedGuests: 20_000,
  /** Entries in the audit log. Beyond it: the oldest is dropped. */
  auditEntries: 10_000,
  /** Names that the admin has hidden, or taken from a player. Beyond it: the oldest is allowed again. */
  barredNames: 10_000,
  /** Names of each kind that the admin's list searches. Beyond it: an older one can still be typed in and hidden. */
  listedNames: 10_000,
  /** Ships in an arena, rivals included. Beyond it: `room_full`, or in a game night, a wait for the next round. */
  arenaShips: 32,
  /** Seconds in an arena's match. Beyond it: `invalid_options`. */
  arenaSeconds: 300,
  /** Players in a game night, or in a crowd. Beyond it: `tournament_full`, or `room_full`. */
  partyPlayers: 64,
  /** Rounds in a game night, repeats included. Beyond it: `invalid_request`. */
  nightRounds: 50,
  /** Requests other than keys and moves from one player of a party match, and four times as many at once. Beyond it: `rate_limited`. */
  partyRequestsPerSecond: 3,
  /** Matches in an attempt at a challenge. Beyond it: `invalid_request`. */
  challengeMatches: 100,
  /** The attempts that a challenge can allow. Beyond it: `invalid_request`. */
  challengeAttempts: 20,
  /** Seconds in a challenge's real-time match. Beyond it: `invalid_request`. */
  challengeSeconds: 600,
  /** Entrants in a challenge. Beyond it: `tournament_full`. */
  challengeEntrants: 1000,
  /** Attempts that one node plays at once. Beyond it: `server_full`, and the runner waits. */
  attemptsAtOnce: 200,
  /** Steps of one attempt, each second. Beyond it: the answer waits. */
  attemptStepsPerSecond: 400,
  /** Steps of all attempts on one node, each second. Beyond it: the answers wait. */
  nodeStepsPerSecond: 4000,
  /** A bot's answers in one match of a challenge, as they are stored. Beyond it: the match is lost. */
  matchAnswerBytes: 256 * KIB,
  /** Actions in a lockstep match without ticks. Beyond it: the match ends as it stands. */
  lockstepTurns: 3000,
  /** Matches in one local run of the bot runner. Beyond it: refused. */
  localMatches: 10_000,
  /** Entrants in a knockout or a score attack. Beyond it: `tournament_full`. */
  entrants: 256,
  /** A tournament's entrants, counting those who were removed. Beyond it: `tournament_full`. */
  tournamentEntries: 1000,
  /** Entrants in a round robin. Beyond it: `tournament_full`. */
  roundRobinEntrants: 64,
  /** All tournaments that have not ended. Beyond it: `too_many_tournaments`. */
  liveTournaments: 1000,
  /** One player's tournaments that have not ended. Beyond it: `too_many_tournaments`. */
  tournamentsPerOrganiser: 20,
  /** Live tournaments of all who signed up from one address within an hour. Beyond it: `too_many_tournaments`. */
  tournamentsPerSignUpGroup: 100,
  /** Tournaments that one socket watches. Beyond it: `too_many_tournaments`. */
  tournamentsPerConnection: 20,
  /** Ended tournaments. Beyond it: some are deleted. */
  storedTournaments: 2000,
  /** Turn timers that a player lets run out in a match. Beyond it: the match is forfeited. */
  missedTurns: 3,
  /** Further matches after a draw in a knockout. Beyond it: the better seed goes through. */
  deciders: 2,

  /** Players' actions in a match. The house's are not counted. Beyond it: the match ends, and the next begins. */
  matchActions: 10_000,
  /** Entries in a match's log, key changes included. Beyond it: the match ends, and the next begins. */
  matchEntries: 200_000,
  /**
   * A match, since the server last started. A real-time one counts only its ticks. Beyond it: the match ends, and the
   * next begins.
   */
  matchMs: 120 * MINUTE,
  /**
   * A dropped player's absence when others are in the room. In a shared real-time match, all of their absences and
   * countdowns together. Beyond it: the seat is lost.
   */
  sharedGraceMs: MINUTE,
  /** How long a shared real-time match waits for a dropped player. Beyond it: the others may play on without them. */
  playOnWaitMs: 10 * SECOND,
  /** Real-time play without a heartbeat, from a connection that sends them. Beyond it: the player counts as away. */
  silenceMs: 1500,
  /** A dropped player's absence from a party room, outside a match. Beyond it: the seat is lost. */
  partyGraceMs: 10 * MINUTE,
  /** After a restart, how long a party match waits for the others once one player is back. Beyond it: it goes on. */
  partyReturnMs: 4 * SECOND,
  /** A game night's match with none of its players connected. Beyond it: it ends as it stands. */
  desertedRoundMs: 30 * SECOND,
  /** How long after its end a game night can be given one more round. Beyond it: `wrong_phase`. */
  reopenNightMs: 15 * MINUTE,
  /** The absence of a room's only player. The game is paused. Beyond it: the room closes. */
  soloGraceMs: 30 * MINUTE,
  /** A room in which no player does anything. Beyond it: the room closes. */
  idleRoomMs: 60 * MINUTE,
  /** Processor time for one call of an installed game's rules: an action, a house's move, or a few ticks. Beyond it: `game_failed`. */
  gameCallMs: 50,
  /** What an installed game's ticks may take on average. Beyond it: `game_failed`. */
  gameTickMs: 2,
  /** The time in which an installed game's failures are counted. */
  gameFailureMs: 10 * MINUTE,
  /** Checking a game that is installed or handed in. Beyond it: `invalid_game`. */
  gameCheckMs: 20 * SECOND,
  /** A turn in a tournament, in a game that has no turn timer of its own. Beyond it: the turn counts as missed. */
  contestTurnMs: MINUTE,
  /** An HTTP request's wait behind others for the same route. Beyond it: `server_full`. */
  queuedRequestMs: 30 * SECOND,
  /** An HTTP connection that sends none of its request, or takes none of its reply. Beyond it: the connection closes. */
  stalledHttpMs: 30 * SECOND,
  /** A line client's wait before its first line. Beyond it: the connection closes. */
  lineNameMs: 10 * MINUTE,
  /** A code that carries a player to another device. Beyond it: `invalid_transfer_code`. */
  transferCodeMs: 10 * MINUTE,
  /** The longest pause after a wrong password. */
  passwordPauseMs: 2 * SECOND,
  /** A sign-in's wait behind others for the same username or address. Beyond it: `rate_limited`. */
  signInWaitMs: 12 * SECOND,
  /** A session on a computer where the player chose not to stay signed in. Beyond it: `invalid_token`. */
  temporarySessionMs: 12 * 60 * MINUTE,
  /** Signing in at the identity provider. Beyond it: `oidc_failed`. */
  oidcAttemptMs: 30 * MINUTE,
  /** A duel's waits for a bot whose opponent has moved, in all. Beyond it: the match is forfeited. */
  botThinkingMs: 3 * MINUTE,
  /** A duel of bots, since its last pause. Beyond it: it ends as it stands. */
  botMatchMs: 10 * MINUTE,
  /** How long a match waits for a person who forfeited their last. Beyond it: the match is forfeited. */
  absentPersonWaitMs: 15 * SECOND,
  /** How long a match waits for a bot that forfeited its last. Beyond it: the match is forfeited. */
  absentBotWaitMs: 2 * SECOND,
  /** A tournament's room, once its match is over. Beyond it: the room closes. */
  finishedFixtureMs: MINUTE,
  /** How far ahead a challenge's deadline can be. Beyond it: `invalid_request`. */
  deadlineAheadMs: 200 * 24 * 60 * MINUTE,
  /** How long after its deadline an attempt that began in time may play on. Beyond it: the rest of its matches are lost. */
  attemptGraceMs: 15 * MINUTE,
  /** A tournament in which nothing happens, while the server runs. Beyond it: it is cancelled. */
  idleTournamentMs: 30 * 24 * 60 * MINUTE,
} as const;
