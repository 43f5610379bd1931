import { parseServerUrl } from '@fairground/client';
import { idSchema } from '@fairground/protocol';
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

export interface RoomLink {
  /** Absent when only an id was given. */
  server?: URL;
  roomId: string;
  invite?: string;
}

/** A room's id, or its link as copied from a page or a chat. Either may end in `#invite=CODE`. */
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
  return { server, roomId, invite: new URLSearchParams(fragment).get('invite') ?? undefined };
}
