const SECOND = 1000;
const MINUTE = 60 * SECOND;
const KIB = 1024;

/** Every size, count, rate and wait that the arcade enforces. docs/limits.md explains each. */
export const LIMITS = {
  nameLength: 40,
  clientSeedLength: 256,
  actionIdLength: 64,
  rememberedActionIds: 1000,

  messageBytes: 16 * KIB,
  bodyBytes: 256 * KIB,
  lineBytes: KIB,
  lineBacklogBytes: 128 * KIB,
  fileBytes: 64 * KIB * KIB,
  fileDepth: 32,
  fileValues: 4_000_000,
  pageSize: 200,
  sceneAsteroids: 24,
  sceneAliens: 8,

  eventsPerSecond: 500,
  eventBurst: 1000,
  floodPerSecond: 1000,
  floodBurst: 3000,
  requestsPerMinute: 20_000,
  signUpsPerMinute: 1200,
  transferTriesPerMinute: 600,
  connectionsPerMinute: 6000,
  connectionsPerAddress: 2000,
  newRoomsPerMinute: 3000,
  newScenesPerMinute: 600,
  reactionsPerSecond: 1,
  reactionBurst: 5,
  roomReactionsPerSecond: 20,
  realtimeActionsPerSecond: 10,

  rooms: 10_000,
  seatsPerPlayer: 50,
  tokensPerPlayer: 50,
  roomsPerConnection: 100,
  unstoredEffects: 4000,
  backlogPackets: 64,
  backlogBytes: 8 * KIB * KIB,
  storedScenes: 20_000,
  unusedGuests: 20_000,

  matchActions: 10_000,
  matchEntries: 200_000,
  matchMs: 120 * MINUTE,
  sharedGraceMs: MINUTE,
  soloGraceMs: 30 * MINUTE,
  idleRoomMs: 60 * MINUTE,
  lineNameMs: 10 * MINUTE,
  transferCodeMs: 10 * MINUTE,
} as const;
