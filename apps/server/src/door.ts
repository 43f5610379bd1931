import { foldText, LIMITS, refuse, type Reply } from '@fairground/protocol';
import { normalizeIP } from '@fastify/rate-limit';
import { isUtf8 } from 'node:buffer';
import type { Clock } from './clock.ts';
import { isSameSecret, WrongGuesses } from './guesses.ts';
import type { Settings } from './settings.ts';

const REMEMBERED_ADDRESSES = 10_000;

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

/** Checks the join code, for all three ways in. Without one it lets everybody through. */
export class Door {
  private readonly code: string | undefined;
  private readonly wrongGuesses: WrongGuesses;
  /** Addresses that have given the right code, the most recent last. */
  private readonly insiders = new Set<string>();

  constructor({ joinCode, rateLimit }: Pick<Settings, 'joinCode' | 'rateLimit'>, clock: Clock) {
    this.code = joinCode && foldText(joinCode);
    this.wrongGuesses = new WrongGuesses(clock, rateLimit ? LIMITS.wrongCodesPerMinute : Infinity);
  }

  check(address: string, code: string | null | undefined): Reply {
    return this.admit(address, [code ?? '']);
  }

  checkHeader(address: string, header: string | string[] | undefined): Reply {
    return this.admit(address, readingsOf(String(header ?? '')));
  }

  /** Takes the code off `name#code`. Both may hold a `#` of their own. */
  checkLine(address: string, line: string): Reply<{ name: string }> {
    if (this.code === undefined) return { ok: true, name: line };
    const parts = line.split('#');
    const codeAt = Math.max(1, parts.length - this.code.split('#').length);
    const reply = this.check(address, parts.slice(codeAt).join('#'));
    return reply.ok ? { ok: true, name: parts.slice(0, codeAt).join('#').trim() } : reply;
  }

  private admit(address: string, readings: string[]): Reply {
    const { code } = this;
    if (code === undefined) return { ok: true };
    const guesses = readings.map(foldText);
    if (!guesses.some(Boolean)) return refuse('join_code_required');
    const key = normalizeIP(address);
    const spent = this.wrongGuesses.areSpent(address);
    // Where the code is already known, one pupil's guessing must not shut out the rest.
    if (guesses.some((guess) => isSameSecret(guess, code)) && (!spent || this.insiders.has(key))) {
      this.remember(key);
      return { ok: true };
    }
    if (spent) return refuse('rate_limited', 'Too many wrong join codes. Wait a minute and try again.');
    this.wrongGuesses.count(address, guesses.join());
    return refuse('invalid_join_code');
  }

  private remember(key: string): void {
    this.insiders.delete(key);
    this.insiders.add(key);
    const [oldest = key] = this.insiders;
    if (this.insiders.size > REMEMBERED_ADDRESSES) this.insiders.delete(oldest);
  }
}
