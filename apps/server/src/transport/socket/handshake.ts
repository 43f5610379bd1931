import {
  handshakeSchema,
  hashText,
  parseOrRefuse,
  PROTOCOL_VERSION,
  refuse,
  SCREEN_KEY_PREFIX,
  type Reply,
} from '@fairground/protocol';
import type { IncomingHttpHeaders } from 'node:http';
import type { Services } from '../services.ts';
import type { Caller } from './socket-viewer.ts';

export async function identify(
  { auth, headers }: { auth: Record<string, unknown>; headers: IncomingHttpHeaders },
  address: string,
  { players, joinCodeGuard, arcade }: Services,
): Promise<Reply<{ caller: Caller }>> {
  if (auth.protocol !== PROTOCOL_VERSION) return refuse('unsupported_protocol');
  const parsed = parseOrRefuse(handshakeSchema, auth, 'invalid_request');
  if (!parsed.ok) return parsed;
  const { format, preview, packs, sparse, joinCode } = parsed.value;
  const given = parsed.value.token || undefined;
  const spectator = { player: undefined, format, preview, packs, sparse, address };

  if (given?.startsWith(SCREEN_KEY_PREFIX)) {
    if (!arcade.isScreenKey(given))
      return refuse('invalid_token', "This projector's link has been replaced.");
    return { ok: true, caller: { ...spectator, credentials: { screenKey: given, isMember: false } } };
  }
  const entry = await joinCodeGuard.check({ address, cookies: headers.cookie, token: given }, joinCode);
  if (!entry.ok) return entry;
  const { membersOnly } = arcade.current;
  // A thumbnail plays as nobody, so its token matters only as a way in.
  const token = preview && !membersOnly ? undefined : given;
  const known = token === undefined ? undefined : await players.authenticate(token);
  if (known?.ok === false) return known;
  if (membersOnly && !known?.isMember) return refuse('login_required');
  return {
    ok: true,
    caller: {
      ...spectator,
      player: preview ? undefined : known?.player,
      session: token && known ? { token, tokenHash: hashText(token), playerId: known.player.id } : undefined,
      credentials: { joinCode, isMember: known?.isMember ?? false },
    },
  };
}
