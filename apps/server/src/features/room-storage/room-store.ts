import { checkpointSchema } from '@fairground/engine';
import { actAckSchema, logEntrySchema, matchHeaderSchema } from '@fairground/protocol';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import type { Metrics } from '../../common/metrics.ts';
import {
  readRoomData,
  roomDataSchema,
  type AcceptedAction,
  type Fence,
  type RoomData,
  type RoomStore,
  type StoredMatch,
  type StoredRoom,
  type StoredRoomData,
  type Write,
} from '../../rooms/store.ts';
import { REMEMBERED_PLAYERS } from '../../rooms/parts/action-ids.ts';
import { needsAnswers, ownStatements, writeBatch } from './batch.ts';
import { readLog, resultOf } from '../replays/records.ts';
import type { Database, Tables } from '../../db/tables.ts';

const actionIdSchema = z.string();

/** Building a transaction, and sending what its rooms have held back, both take time between ticks. */
const ROOMS_PER_TRANSACTION = 250;
const ROOMS_PER_RELEASE = 50;
/** Each trip to the database waits for a turn of the event loop, and the frames of every match wait behind them all. */
const TRIPS_PER_TRANSACTION = 16;

interface Commit {
  writes: Write[];
  fence: Fence;
  resolve: () => void;
  reject: (error: unknown) => void;
}

async function release(commits: Commit[]): Promise<void> {
  for (const [index, commit] of commits.entries()) {
    if (index > 0 && index % ROOMS_PER_RELEASE === 0) await setImmediate();
    commit.resolve();
  }
}

/** Commits that arrive while the disk is busy share the next transaction, so they need only one fsync. */
export class SqlRoomStore implements RoomStore {
  private waiting: Commit[] = [];
  private working = false;

  constructor(
    private readonly database: Database,
    private readonly metrics?: Pick<Metrics, 'timeCommit'>,
  ) {}

  commit(writes: Write[], fence: Fence): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ writes, fence, resolve, reject });
      if (!this.working) void this.work();
    });
  }

  async openRooms(): Promise<StoredRoomData[]> {
    const rows = await this.database.reader.selectFrom('rooms').select(['id', 'data']).execute();
    return rows.map(({ id, data }) => ({ id, data: readRoomData(data) }));
  }

  async claim(roomId: string, owner: string | null, orphanedAt = 0): Promise<StoredRoom | undefined> {
    const room = await this.database.writer.transaction().execute((db) =>
      db
        .updateTable('rooms')
        .set((eb) => ({ epoch: eb('epoch', '+', 1), owner }))
        .where('id', '=', roomId)
        .$if(owner !== null, (query) => query.where((eb) => eb.or({ owner, epoch: orphanedAt })))
        .returningAll()
        .executeTakeFirst(),
    );
    if (!room) return undefined;
    const data = roomDataSchema.parse(JSON.parse(room.data));
    return {
      data,
      epoch: room.epoch,
      match: await this.readMatch(data.matchId),
      accepted: await this.readAccepted(data),
    };
  }

  private async work(): Promise<void> {
    this.working = true;
    await setImmediate();
    while (this.waiting.length > 0) await this.store(this.takeBatch());
    this.working = false;
  }

  /**
   * Takes the oldest commit and all that can go with it. SQLite's pipeline takes any that need no answers. Any other
   * transaction takes all play, and only a few of the commits that add statements.
   */
  private takeBatch(): Commit[] {
    const isSlow = ({ writes }: Commit): boolean => writes.some(needsAnswers);
    const hasPipeline = this.database.pipeline !== undefined;
    const [oldest] = this.waiting;
    const isPipelined = hasPipeline && oldest !== undefined && !isSlow(oldest);
    const batch: Commit[] = [];
    const later: Commit[] = [];
    let trips = 0;
    for (const commit of this.waiting) {
      const own = isPipelined ? 0 : ownStatements(commit.writes);
      const fits = isPipelined ? !isSlow(commit) : own === 0 || trips < TRIPS_PER_TRANSACTION;
      (fits && batch.length < ROOMS_PER_TRANSACTION ? batch : later).push(commit);
      trips += own;
    }
    this.waiting = later;
    return batch;
  }

  private async store(commits: Commit[]): Promise<void> {
    try {
      const { writer, pipeline = writer } = this.database;
      const writes = commits.flatMap((commit) => commit.writes);
      const writing = writeBatch(
        writes.some(needsAnswers) ? writer : pipeline,
        writes,
        this.database.engine === 'postgres' ? commits.map((commit) => commit.fence) : [],
      );
      await (this.metrics?.timeCommit(writing) ?? writing);
      void release(commits);
    } catch (error) {
      // One room's bad write must not fail the rooms that shared its transaction.
      if (commits.length > 1) for (const commit of commits) await this.store([commit]);
      else commits[0]?.reject(error);
    }
  }

  private async readMatch(id: string): Promise<StoredMatch> {
    const db = this.database.reader;
    const match = await db
      .selectFrom('matches')
      .select(['header', 'seed', 'result'])
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    const saved = await db
      .selectFrom('checkpoints')
      .select('data')
      .where('match_id', '=', id)
      .executeTakeFirst();
    const recorded = await db
      .selectFrom('frames')
      .select(['position', 'last_ms as atMs', 'last_tick as tick'])
      .where('match_id', '=', id)
      .orderBy('position', 'desc')
      .limit(1)
      .executeTakeFirst();
    const checkpoint = saved && checkpointSchema.parse(JSON.parse(saved.data));
    return {
      header: matchHeaderSchema.parse(JSON.parse(match.header)),
      seed: match.seed,
      checkpoint,
      log: (await readLog(db, id, checkpoint?.progress.entries ?? 0)).map((entry) =>
        logEntrySchema.parse(JSON.parse(entry)),
      ),
      result: resultOf(match) ?? undefined,
      recorded,
    };
  }

  /** A player at a time, so that no read is large. The members come last, as the ones to be forgotten last. */
  private async readAccepted({ id, members }: RoomData): Promise<AcceptedAction[]> {
    const actions = this.database.reader.selectFrom('accepted_actions').where('room_id', '=', id);
    const others = await actions.select('player_id').distinct().limit(REMEMBERED_PLAYERS).execute();
    const playerIds = new Set([
      ...members.map(({ playerId }) => playerId),
      ...others.map((row) => row.player_id),
    ]);
    const accepted: AcceptedAction[][] = [];
    for (const playerId of others.length > 0 ? playerIds : []) {
      const rows = await actions.selectAll().where('player_id', '=', playerId).orderBy('serial').execute();
      accepted.unshift(rows.map(toAcceptedAction));
    }
    return accepted.flat();
  }
}

function toAcceptedAction(row: Tables['accepted_actions']): AcceptedAction {
  return {
    playerId: row.player_id,
    serial: row.serial,
    actionId: actionIdSchema.parse(JSON.parse(row.action_id)),
    ack: actAckSchema.parse(JSON.parse(row.ack)),
  };
}
