import {
  handshakeSchema,
  hashText,
  parseOrRefuse,
  PROTOCOL_VERSION,
  refuse,
  type Reply,
} from '@fairground/protocol';
import type { IncomingHttpHeaders } from 'node:http';
import type { Services } from '../services.ts';
import type { Caller } from './socket-viewer.ts';

export async function identify(
  { auth, headers }: { auth: Record<string, unknown>; headers: IncomingHttpHeaders },
  address: string,
  { players, joinCodeGuard }: Services,
): Promise<Reply<{ caller: Caller }>> {
  if (auth.protocol !== PROTOCOL_VERSION) return refuse('unsupported_protocol');
  const parsed = parseOrRefuse(handshakeSchema, auth, 'invalid_request');
  if (!parsed.ok) return parsed;
  const { format, preview, packs, sparse, joinCode } = parsed.value;
  const entry = await joinCodeGuard.check(
    { address, cookies: headers.cookie, token: parsed.value.token ?? undefined },
    joinCode,
  );
  if (!entry.ok) return entry;
  const token = (!preview && parsed.value.token) || undefined;
  const known = token === undefined ? undefined : await players.authenticate(token);
  if (known?.ok === false) return known;
  const player = known?.player;
  return {
    ok: true,
    caller: { player, token, tokenHash: token && hashText(token), format, preview, packs, sparse, address },
  };
}
