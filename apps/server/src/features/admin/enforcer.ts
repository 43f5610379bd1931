import {
  ERASED_NAME,
  HIDDEN_NAME,
  refuse,
  type ErrorCode,
  type Player,
  type Refused,
} from '@fairground/protocol';
import type { Socket } from 'socket.io';
import type { Clock } from '../../common/clock.ts';
import type { EventBus } from '../../common/event-bus.ts';
import { createQueue } from '../../common/queues/queue.ts';
import type { Directory } from '../../rooms/directory.ts';
import type { OpenRoom } from '../../rooms/open-room.ts';
import type { Occupant } from '../../rooms/store.ts';
import { closeByAdmin, moderate } from '../../rooms/server-commands.ts';
import { writeBatch } from '../room-storage/batch.ts';
import { repeat } from '../../common/repeat.ts';
import type { RouteServices } from '../route-services.ts';
import type { Credentials } from '../settings/live-settings.ts';
import { sweepErased } from './erase.ts';
import { inParts } from './search.ts';

const CHECK_EVERY_MS = 2000;

interface Connection {
  socket: Socket;
  caller: { player: Player | undefined; session?: { playerId: string }; credentials: Credentials };
}

interface LineClient {
  /** Known once it has been let in. `ownerId` is whose bot key it gave. */
  entry: { credentials: Credentials; ownerId?: string } | undefined;
  close(): Promise<void>;
}

type Named = Pick<Occupant, 'name' | 'playerId'>;

/**
 * Brings this node's rooms and sockets into line with what the admin has stored. An event only hurries it: it also
 * polls, which covers lost events, and a room that moves here from a node that missed the change.
 */
export class Enforcer {
  sockets: Iterable<Connection> = [];
  lineClients: Iterable<LineClient> = [];
  /** The moderation revision that each room and socket was last checked against. */
  private readonly checked = new WeakMap<object, number>();
  private readonly inTurn = createQueue();
  private swept = 0;
  private catalogRevision = 0;

  constructor(
    private readonly services: Pick<RouteServices, 'catalog' | 'database' | 'moderation' | 'arcade'> & {
      directory: Directory;
    },
  ) {}

  /** Returns the function that stops it. */
  start(events: EventBus, clock: Clock, onError: (error: unknown) => void): () => Promise<void> {
    for (const kind of ['ruled', 'missed'] as const)
      events.on(kind, () => void this.enforce().catch(onError));
    return repeat(clock, CHECK_EVERY_MS, () => this.enforce().then(() => this.sweep()), onError);
  }

  /** Resolves once this node's rooms have stored and shown the outcome. */
  enforce(): Promise<void> {
    return this.inTurn(() => this.check());
  }

  /** A room may have stored an erased player's name or score just before it learned of the erasure. */
  private async sweep(): Promise<void> {
    const { catalog, database, moderation } = this.services;
    const { revision, restrictions } = moderation;
    if (revision === this.swept) return;
    if ([...restrictions.values()].includes('erased')) await sweepErased(database.writer, catalog);
    this.swept = revision;
  }

  private async check(): Promise<void> {
    const { database, directory, moderation, arcade, catalog } = this.services;
    await moderation.refresh(database.reader);
    // Read second, so that the settings are no older than the revision.
    await arcade.refresh(database.reader);
    const { revision } = moderation;
    if (revision !== this.catalogRevision) await catalog.refresh();
    this.catalogRevision = revision;
    catalog.keepOnly(new Set(directory.all.map(({ data }) => data.game)));
    if (revision === 0) return;
    const checkAll = async <Item extends object>(
      items: Item[],
      obeys: (item: Item) => Promise<boolean>,
    ): Promise<void> => {
      const due = items.filter((item) => this.checked.get(item) !== revision);
      for await (const some of inParts(due))
        await Promise.all(some.map(async (item) => (await obeys(item)) && this.checked.set(item, revision)));
    };
    // A damaged room runs on no node, so closing it only means deleting its rows.
    for (const id of [...directory.damaged].filter((each) => moderation.closures.has(each))) {
      await writeBatch(database.writer, [{ type: 'roomClosed', id }]);
      directory.damaged.delete(id);
    }
    // Rooms go first, so that a player hears why the seat is lost before the socket closes.
    await checkAll(directory.open, (room) => this.checkRoom(room));
    await checkAll([...this.sockets], (viewer) => this.checkSocket(viewer));
    await checkAll([...this.lineClients], (client) => this.checkLineClient(client));
  }

  private async checkRoom(room: OpenRoom): Promise<boolean> {
    const { id, members, lineup, game, package: pinned, origin } = room.data;
    const keyOf = ({ playerId, name }: Named): string => `${playerId} ${name}`;
    const names = new Map<string, string>();
    for (const occupant of [...members, ...lineup]) {
      const name = await this.dueName(occupant);
      if (name !== occupant.name) names.set(keyOf(occupant), name);
    }
    if (names.size > 0 || members.some(({ playerId }) => this.removalReason(playerId))) {
      const reply = await room.dispatch(
        moderate(
          (occupant) => names.get(keyOf(occupant)) ?? occupant.name,
          (playerId) => this.removalReason(playerId),
        ),
      );
      if (!reply.ok) return false;
    }
    const { moderation, arcade, catalog } = this.services;
    const unseen = moderation.closures.get(id);
    // A tournament that has begun is played to its end, and a game that was handed in can always be tried.
    const isSwitchedOff =
      origin !== 'tournament' && !pinned && !(arcade.checkGame(game).ok && catalog.find(game));
    if (unseen === undefined && !isSwitchedOff) return true;
    return (await room.dispatch(closeByAdmin(unseen ?? false))).ok;
  }

  private async checkSocket({ caller, socket }: Connection): Promise<boolean> {
    const { player, session, credentials } = caller;
    const code = session && this.removalReason(session.playerId);
    if (code) socket.emit('refused', { event: 'connect', error: refuse(code).error } satisfies Refused);
    if (code || !this.services.arcade.stillAdmits(credentials)) {
      // The client comes back by itself, and the handshake then says what it lacks.
      socket.conn.close();
      return true;
    }
    if (!player) return true;
    const name = await this.dueName({ playerId: player.id, name: player.name });
    if (name !== player.name) socket.emit('renamed', (caller.player = { ...player, name }));
    return true;
  }

  private async checkLineClient(client: LineClient): Promise<boolean> {
    if (!client.entry) return false;
    const { credentials, ownerId = '' } = client.entry;
    if (!this.services.arcade.stillAdmits(credentials) || this.removalReason(ownerId)) await client.close();
    return true;
  }

  private removalReason(playerId: string): ErrorCode | undefined {
    const standing = this.services.moderation.restrictions.get(playerId);
    if (!standing) return undefined;
    return standing === 'banned' ? 'banned' : 'invalid_token';
  }

  private async dueName({ playerId, name }: Named): Promise<string> {
    const { moderation, database } = this.services;
    const standing = playerId !== null && moderation.restrictions.get(playerId);
    if (standing) return standing === 'erased' ? ERASED_NAME : HIDDEN_NAME;
    if (playerId !== null && moderation.wasTaken(name, playerId)) {
      const own = database.reader.selectFrom('players').select('name').where('id', '=', playerId);
      return (await own.executeTakeFirst())?.name ?? HIDDEN_NAME;
    }
    return moderation.isHidden(name) ? HIDDEN_NAME : name;
  }
}
