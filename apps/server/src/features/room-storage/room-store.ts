import { checkpointSchema } from '@fairground/engine';
import { actAckSchema, logEntrySchema, matchHeaderSchema } from '@fairground/protocol';
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import type { Metrics } from '../../common/metrics.ts';
import {
  roomDataSchema,
  type AcceptedAction,
  type Fence,
  type RoomStore,
  type StoredMatch,
  type StoredRoom,
  type Write,
} from '../../rooms/store.ts';
import { isProgressReport } from '../tournaments/room-reports.ts';
import { writeBatch } from './batch.ts';
import { readLog, resultOf } from '../replays/records.ts';
import type { Database } from '../../db/tables.ts';

/** What play itself writes, and so nearly every commit. Storing these needs no answer from the database. */
const BLIND_WRITES = new Set<Write['type']>(['entry', 'frames', 'checkpoint', 'accepted']);

interface Commit {
  writes: Write[];
  fence: Fence;
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** Commits that arrive while the disk is busy share the next transaction, so they need only one fsync. */
export class SqlRoomStore implements RoomStore {
  private readonly waiting: Commit[] = [];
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

  async openRoomIds(): Promise<string[]> {
    const rows = await this.database.reader.selectFrom('rooms').select('id').execute();
    return rows.map((row) => row.id);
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
      accepted: await this.readAccepted(roomId),
    };
  }

  private async work(): Promise<void> {
    this.working = true;
    await setImmediate();
    while (this.waiting.length > 0) await this.store(this.waiting.splice(0));
    this.working = false;
  }

  private async store(commits: Commit[]): Promise<void> {
    try {
      const { writer, pipeline = writer } = this.database;
      const writes = commits.flatMap((commit) => commit.writes);
      const writing = writeBatch(
        writes.every((write) => BLIND_WRITES.has(write.type) || isProgressReport(write)) ? pipeline : writer,
        writes,
        this.database.engine === 'postgres' ? commits.map((commit) => commit.fence) : [],
      );
      await (this.metrics?.timeCommit(writing) ?? writing);
      for (const commit of commits) commit.resolve();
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

  private async readAccepted(roomId: string): Promise<AcceptedAction[]> {
    const rows = await this.database.reader
      .selectFrom('accepted_actions')
      .selectAll()
      .where('room_id', '=', roomId)
      .orderBy('serial')
      .execute();
    return rows.map((row) => ({
      playerId: row.player_id,
      serial: row.serial,
      actionId: z.string().parse(JSON.parse(row.action_id)),
      ack: actAckSchema.parse(JSON.parse(row.ack)),
    }));
  }
}
