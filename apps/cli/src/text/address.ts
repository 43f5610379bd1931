import { parseServerUrl } from '@fairground/client';
import { idSchema, type ErrorBody } from '@fairground/protocol';
import { InvalidArgumentError, Option } from 'commander';

const DEFAULT_SERVER = 'http://localhost:8080/';

function parseServer(text: string): URL {
  const url = parseServerUrl(text.trim() || DEFAULT_SERVER);
  if (!url) throw new InvalidArgumentError('Give an address such as http://localhost:8080.');
  return url;
}

/** `--server`, whose value is a URL that ends in a slash. */
export function serverOption(): Option {
  return new Option('--server <url>', 'the address of the arcade')
    .env('FAIRGROUND_SERVER')
    .default(new URL(DEFAULT_SERVER), DEFAULT_SERVER)
    .argParser(parseServer);
}

/** `--join-code`, for every command that talks to an arcade. */
export function joinCodeOption(): Option {
  return new Option('--join-code <code>', 'the code of a private arcade').env('FAIRGROUND_JOIN_CODE');
}

/** What those two options give. */
export interface Arcade {
  server: URL;
  joinCode?: string;
}

/** A link names its own server, and may carry its code. */
export function arcadeOf(link: RoomLink | undefined, flags: Arcade): Arcade {
  return { server: link?.server ?? flags.server, joinCode: link?.joinCode ?? flags.joinCode };
}

/** Ends a refusal that is about the join code with what to do. */
export function withJoinCodeHint({ code, message }: ErrorBody): string {
  return code.includes('join_code')
    ? `${message} Give it with --join-code or FAIRGROUND_JOIN_CODE.`
    : message;
}

export interface RoomLink {
  /** Absent when only an id was given. */
  server?: URL;
  roomId: string;
  invite?: string;
  joinCode?: string;
}

/** A room's id, or its link as copied from a page or a chat. Either may end in `#invite=CODE&code=JOINCODE`. */
export function parseRoomLink(text: string): RoomLink {
  const [address = '', fragment] = text
    .trim()
    .replace(/^[<"']|[>"'.,]+$/g, '')
    .split('#');
  const [, base, id] = /^(?:(.+)\/rooms\/)?([\w-]+)\/?(?:\?.*)?$/i.exec(address) ?? [];
  const server = base === undefined ? undefined : parseServerUrl(base);
  const roomId = idSchema.safeParse(id).data;
  if (!roomId || (base !== undefined && !server)) {
    throw new InvalidArgumentError("Give a room's id, or a link such as http://localhost:8080/rooms/ID.");
  }
  const { invite, code } = Object.fromEntries(new URLSearchParams(fragment));
  return { server, roomId, invite, joinCode: code };
}
