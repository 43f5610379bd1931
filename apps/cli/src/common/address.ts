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

/** What those two options give, with `--username`. */
export interface ServerAddress {
  server: URL;
  joinCode?: string;
  username?: string;
}

/** A link names its own server, and may carry its code. */
export function addressOf(link: Partial<ServerAddress> | undefined, flags: ServerAddress): ServerAddress {
  return {
    server: link?.server ?? flags.server,
    joinCode: link?.joinCode ?? flags.joinCode,
    username: flags.username,
  };
}

/** Ends a refusal that is about the join code or a login with what to do. */
export function withAccessHint({ code, message }: ErrorBody): string {
  if (code === 'login_required') return `${message} Give --username.`;
  return code.includes('join_code')
    ? `${message} Give it with --join-code or FAIRGROUND_JOIN_CODE.`
    : message;
}

/** `server` is absent when only an id was given. */
export interface RoomLink extends Partial<ServerAddress> {
  roomId: string;
  invite?: string;
}

export interface ContestLink extends Partial<ServerAddress> {
  id: string;
}

/** An id, or the link to its page as copied from a browser or a chat. */
function parseLink(
  text: string,
  kind: 'room' | 'tournament' | 'challenge',
): ContestLink & Pick<RoomLink, 'invite'> {
  const [address = '', fragment] = text
    .trim()
    .replace(/^[<"']|[>"'.,]+$/g, '')
    .split('#');
  const [, base, given] = new RegExp(`^(?:(.+)/${kind}s/)?([\\w-]+)/?(?:\\?.*)?$`, 'i').exec(address) ?? [];
  const server = base === undefined ? undefined : parseServerUrl(base);
  const id = idSchema.safeParse(given).data;
  if (!id || (base !== undefined && !server)) {
    throw new InvalidArgumentError(
      `Give a ${kind}'s id, or a link such as http://localhost:8080/${kind}s/ID.`,
    );
  }
  const { invite, code } = Object.fromEntries(new URLSearchParams(fragment));
  return { server, id, invite, joinCode: code };
}

/** A room's id or link. Either may end in `#invite=CODE&code=JOINCODE`. */
export function parseRoomLink(text: string): RoomLink {
  const { id, ...link } = parseLink(text, 'room');
  return { ...link, roomId: id };
}

/** A tournament's id, the link to its page, or the link to the /bots page for it. */
export function parseTournamentLink(text: string): ContestLink {
  return parseLink(text.replace('/bots?tournament=', '/tournaments/'), 'tournament');
}

/** Likewise, for a challenge. */
export function parseChallengeLink(text: string): ContestLink {
  return parseLink(text.replace('/bots?challenge=', '/challenges/'), 'challenge');
}
