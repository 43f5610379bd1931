import { foldText, LIMITS, refuse, type Reply } from '@fairground/protocol';
import { isUtf8 } from 'node:buffer';
import { Secret, type SecretServices } from './secret.ts';
import type { Players } from '../../features/players/players.ts';
import type { LiveSettings } from '../../features/settings/live-settings.ts';

interface Visitor {
  address: string;
  /** The Cookie header. */
  cookies?: string;
  /** A player's token, not yet checked. */
  token?: string;
}

/** Node reads a header as Latin-1. The SDK percent-encodes it, and curl sends UTF-8 as it is. */
function readingsOf(header: string): string[] {
  const bytes = Buffer.from(header, 'latin1');
  const text = isUtf8(bytes) ? bytes.toString() : header;
  try {
    return [text, decodeURIComponent(text)];
  } catch {
    return [text];
  }
}

/** Checks the join code, for all three transports. Without one it lets everybody through. */
export class JoinCodeGuard {
  constructor(private readonly services: SecretServices & { players: Players; arcade: LiveSettings }) {}

  get code(): Secret | undefined {
    const { joinCode } = this.services.arcade.current;
    return joinCode === null
      ? undefined
      : new Secret('code', foldText(joinCode), LIMITS.wrongCodesPerMinute, this.services);
  }

  check(visitor: Visitor, code: string | null | undefined): Promise<Reply> {
    return this.admit(visitor, [code ?? '']);
  }

  checkHeader(visitor: Visitor, header: string | string[] | undefined): Promise<Reply> {
    return this.admit(visitor, readingsOf(String(header ?? '')));
  }

  /** Takes the code off `name#code`. Both may hold a `#` of their own. */
  async checkLine(address: string, line: string): Promise<Reply<{ name: string; joinCode?: string }>> {
    const { code } = this;
    if (code === undefined) return { ok: true, name: line };
    const parts = line.split('#');
    const codeAt = Math.max(1, parts.length - code.text.split('#').length);
    const joinCode = parts.slice(codeAt).join('#');
    const reply = await this.check({ address }, joinCode);
    return reply.ok ? { ok: true, name: parts.slice(0, codeAt).join('#').trim(), joinCode } : reply;
  }

  private async admit({ token, ...guesser }: Visitor, readings: string[]): Promise<Reply> {
    const { code } = this;
    if (code === undefined) return { ok: true };
    const guesses = readings.map(foldText);
    if (!guesses.some(Boolean)) return refuse('join_code_required');
    // A player has tries of their own, so that somebody else's guessing does not shut them out.
    const known =
      token && !code.hasTries(guesser) ? await this.services.players.authenticate(token) : undefined;
    const verdict = code.check({ ...guesser, playerId: known?.ok ? known.player.id : undefined }, guesses);
    if (verdict === 'right') return { ok: true };
    return verdict === 'wrong'
      ? refuse('invalid_join_code')
      : refuse('rate_limited', 'Too many wrong join codes. Wait a minute and try again.');
  }
}
