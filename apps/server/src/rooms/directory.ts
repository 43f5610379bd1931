import { canonicalJson, type Game } from '@fairground/engine';
import {
  LIMITS,
  randomId,
  refuse,
  type JsonObject,
  type Player,
  type Reply,
  type Visibility,
} from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import type { Calendar } from '../calendar.ts';
import type { Clock } from '../clock.ts';
import { restoreMatch } from './live-match.ts';
import type { RoomSetup } from './room-runner.ts';
import { Room, type Seated } from './room.ts';
import type { RoomData, RoomStore, StoredRoom } from './store.ts';
import { TickLoop } from './tick-loop.ts';
import type { Multicast, Viewer } from './viewer.ts';

const PUBLIC_ID_LENGTH = 6;
const RELOAD_EVERY_MS = 1000;

interface Services {
  games: readonly Game[];
  clock: Clock;
  store: RoomStore;
  multicast: Multicast;
  log: Pick<FastifyBaseLogger, 'error'>;
  calendar: Calendar;
}

interface Choice {
  game: string;
  options: JsonObject;
}

interface NewRoom extends Choice {
  visibility: Visibility;
  inviteOnly: boolean;
  spectating?: boolean;
  origin: RoomData['origin'];
}

/** Every open room on this server: it makes them, finds them, and brings them back from storage. */
export class Directory {
  private readonly rooms = new Map<string, Room>();
  private readonly loop: TickLoop;
  private channels = 0;
  private stopped = false;

  constructor(private readonly services: Services) {
    this.loop = new TickLoop(services.clock);
  }

  get all(): Room[] {
    return [...this.rooms.values()];
  }

  find(id: string): Room | undefined {
    return this.rooms.get(id);
  }

  async create(viewer: Viewer, request: NewRoom): Promise<Seated> {
    const choice = this.parseChoice(request);
    if (!choice.ok) return choice;
    const allowed = this.maySit(viewer.player);
    if (!allowed.ok) return allowed;
    if (this.stopped) return refuse('shutting_down');
    if (this.rooms.size >= LIMITS.rooms) return refuse('server_full');

    const { visibility, origin } = request;
    const createdAt = this.services.clock.now();
    const data: RoomData = {
      id: this.newId(visibility),
      game: choice.game.id,
      options: choice.options,
      visibility,
      origin,
      invite: request.inviteOnly ? randomId() : null,
      spectating: request.spectating ?? true,
      createdAt,
      members: [],
      lineup: [],
      removed: [],
      pausedByPlayer: false,
      keepLayout: false,
      restarted: false,
      matchId: '',
      matchBeganAt: createdAt,
    };
    const room = new Room(this.setupFor(data, choice.game, 1));
    this.rooms.set(data.id, room);
    return room.join(viewer, { invite: data.invite });
  }

  async join(viewer: Viewer, room: Room, request: Parameters<Room['join']>[1]): Promise<Seated> {
    const allowed = viewer.player && room.has(viewer.player.id) ? undefined : this.maySit(viewer.player);
    return allowed?.ok === false ? allowed : room.join(viewer, request);
  }

  /** Joins the longest wait for the same game and options, or else starts one. People and bots are kept apart. */
  async quickMatch(viewer: Viewer, request: Choice): Promise<Seated> {
    const choice = this.parseChoice(request);
    if (!choice.ok) return choice;
    const options = canonicalJson(choice.options);
    const kind = viewer.player?.bot ? 'bot' : 'person';
    const waiting = this.all.find(
      ({ data, wantsPlayers }) =>
        wantsPlayers &&
        data.origin === 'quick' &&
        data.game === choice.game.id &&
        data.members.every((member) => member.kind === kind) &&
        !data.removed.includes(viewer.player?.id ?? '') &&
        canonicalJson(data.options) === options,
    );
    return waiting
      ? this.join(viewer, waiting, {})
      : this.create(viewer, { ...request, visibility: 'public', inviteOnly: false, origin: 'quick' });
  }

  /** The connection is gone. */
  drop(viewer: Viewer): void {
    for (const id of viewer.rooms) this.rooms.get(id)?.drop(viewer);
  }

  /** Brings back the rooms that were open when the server last stopped. */
  async recover(): Promise<void> {
    const { store, log } = this.services;
    const resuming: Promise<Reply>[] = [];
    for (const id of await store.openRoomIds()) {
      try {
        const stored = await store.claim(id);
        if (stored) resuming.push(this.revive(stored));
      } catch (error) {
        log.error({ err: error }, 'A stored room cannot be resumed, and is left as it is');
      }
    }
    await Promise.all(resuming);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all(this.all.map((room) => room.stop()));
  }

  private parseChoice(choice: Choice): Reply<{ game: Game; options: JsonObject }> {
    const game = this.services.games.findLast(({ id }) => id === choice.game);
    if (!game) return refuse('invalid_request', 'game: this server does not have it');
    const options = game.parseOptions(choice.options);
    return options.ok ? { ok: true, game, options: options.value } : options;
  }

  private maySit(player: Player | undefined): Reply {
    if (!player) return refuse('token_required');
    const seats = this.all.filter((room) => room.has(player.id)).length;
    return seats < LIMITS.seatsPerPlayer ? { ok: true } : refuse('too_many_rooms');
  }

  private newId(visibility: Visibility): string {
    const id = visibility === 'public' ? randomId(PUBLIC_ID_LENGTH) : randomId();
    return this.rooms.has(id) ? this.newId(visibility) : id;
  }

  private revive({ data, epoch, match, accepted }: StoredRoom): Promise<Reply> {
    const versions = this.services.games.filter(({ id }) => id === data.game);
    const rules = versions.find(({ version }) => version === match.header.rulesVersion);
    if (!rules)
      throw new Error(`There are no rules for ${data.game} at version ${match.header.rulesVersion}`);
    const setup = this.setupFor(data, versions.at(-1) ?? rules, epoch);
    const room = new Room({ ...setup, recovered: restoreMatch(rules, match) }, accepted);
    const replaced = this.rooms.get(data.id);
    this.rooms.set(data.id, room);
    return room.resume(replaced);
  }

  /** Tries until storage works again. */
  private async reload(id: string): Promise<void> {
    const { store, clock } = this.services;
    if (this.stopped) return;
    try {
      const stored = await store.claim(id);
      if (this.stopped) return;
      if (stored) return void this.revive(stored);
      this.rooms.get(id)?.dismiss('room_closed');
      this.rooms.delete(id);
    } catch {
      clock.after(RELOAD_EVERY_MS, () => void this.reload(id));
    }
  }

  private setupFor(data: RoomData, game: Game, epoch: number): RoomSetup {
    const { clock, calendar, store, multicast, log } = this.services;
    // An unlisted room's id is a secret.
    const about = { game: game.id, room: data.visibility === 'public' ? data.id : undefined };
    return {
      data,
      epoch,
      game,
      channel: ++this.channels,
      clock,
      store,
      loop: this.loop,
      multicast,
      calendar,
      onClosed: () => this.rooms.delete(data.id),
      onCrashed: (error) => log.error({ ...about, err: error }, 'A room was closed by an error'),
      onStorageFailed: (error) => {
        log.error({ ...about, err: error }, 'A room could not be saved, and will reload');
        clock.after(RELOAD_EVERY_MS, () => void this.reload(data.id));
      },
    };
  }
}
