// Opens rooms, and finds people a seat.
import { canonicalJson } from '@fairground/engine';
import {
  LIMITS,
  randomId,
  refuse,
  type JsonObject,
  type Player,
  type Reply,
  type Visibility,
} from '@fairground/protocol';
import { DONE } from './command.ts';
import type { Directory } from './directory.ts';
import { isMember, type OpenRoom } from './open-room.ts';
import type { Room } from './room.ts';
import { resume } from './server-commands.ts';
import type { RoomData } from './store.ts';
import type { Viewer } from './viewer.ts';

const PUBLIC_ID_LENGTH = 6;
/** All contests' rooms count as one address's. */
const CONTESTS = 'contests';

type Seated = Reply<{ roomId: string; invite?: string }>;

interface Choice {
  game: string;
  options: JsonObject;
  visibility: Visibility;
}

export interface NewRoom extends Choice {
  package?: string;
  inviteOnly: boolean;
  spectating?: boolean;
  origin: RoomData['origin'];
  /** For a contest's room. */
  members?: RoomData['members'];
  fixture?: RoomData['fixture'];
}

function newId(directory: Directory, visibility: Visibility): string {
  const id = visibility === 'public' ? randomId(PUBLIC_ID_LENGTH) : randomId();
  return directory.findOpen(id) ? newId(directory, visibility) : id;
}

function openRoom(directory: Directory, request: NewRoom, creator?: Viewer): Reply<{ room: Room }> {
  const choice = directory.services.games.choose(request);
  if (!choice.ok) return choice;
  const { visibility, origin, members = [] } = request;
  const createdAt = directory.services.clock.now();
  const data: RoomData = {
    id: newId(directory, visibility),
    game: choice.game.id,
    package: request.package,
    options: choice.options,
    visibility,
    origin,
    invite: request.inviteOnly ? randomId() : null,
    spectating: request.spectating ?? true,
    createdAt,
    members,
    fixture: request.fixture,
    lineup: [],
    removed: [],
    pausedByPlayer: false,
    keepLayout: false,
    restarted: false,
    matchId: '',
    matchBeganAt: createdAt,
  };
  return directory.add(data, choice.game, {
    playerIds: creator?.player ? [creator.player.id] : members.map(({ playerId }) => playerId),
    address: creator ? creator.address : CONTESTS,
  });
}

function join(room: Room, viewer: Viewer, invite?: string): Promise<Seated> {
  return room.request('room:join', viewer, { roomId: room.data.id, invite, rejoin: false, pad: false });
}

/** Whether the player may take one more seat, or has one in this room already. */
export function maySit(directory: Directory, player: Player | undefined, room?: OpenRoom): Reply {
  if (!player) return refuse('token_required');
  if (room && isMember(room, player.id)) return DONE;
  const seats = directory.open.filter((each) => isMember(each, player.id)).length;
  return seats < LIMITS.seatsPerPlayer ? DONE : refuse('too_many_rooms');
}

/** The game's rules must have been loaded. */
export async function createRoom(directory: Directory, viewer: Viewer, request: NewRoom): Promise<Seated> {
  const allowed = maySit(directory, viewer.player);
  const opened = allowed.ok ? openRoom(directory, request, viewer) : allowed;
  return opened.ok ? join(opened.room, viewer, opened.room.data.invite ?? undefined) : opened;
}

/** Opens a room whose members have yet to come, between ticks, and answers once it is stored. */
export async function hostRoom(directory: Directory, request: NewRoom): Promise<Reply> {
  await directory.services.games.load?.(request);
  return directory.lane.run(() => {
    const opened = openRoom(directory, request);
    return opened.ok ? opened.room.dispatch(resume()) : opened;
  });
}

/** The longest wait for the same game, options and visibility. People and bots are kept apart. */
export function findWaiting(
  directory: Directory,
  player: Player | undefined,
  request: Choice,
): Room | undefined {
  const choice = directory.services.games.choose(request);
  if (!choice.ok) return undefined;
  const options = canonicalJson(choice.options);
  const kind = player?.bot ? 'bot' : 'person';
  return directory.all.find(
    ({ data, wantsPlayers }) =>
      wantsPlayers &&
      data.origin === 'quick' &&
      data.visibility === request.visibility &&
      data.spectating &&
      data.game === choice.game.id &&
      data.members.every((member) => member.kind === kind) &&
      !data.removed.includes(player?.id ?? '') &&
      canonicalJson(data.options) === options,
  );
}

/** Joins somebody who waits, or else starts a wait. */
export async function quickMatch(directory: Directory, viewer: Viewer, request: Choice): Promise<Seated> {
  const waiting = findWaiting(directory, viewer.player, request);
  if (!waiting) return createRoom(directory, viewer, { ...request, inviteOnly: false, origin: 'quick' });
  const allowed = maySit(directory, viewer.player, waiting);
  return allowed.ok ? join(waiting, viewer) : allowed;
}
