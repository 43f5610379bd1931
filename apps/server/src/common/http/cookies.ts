import { randomId } from '@fairground/protocol';
import { parseCookie, stringifySetCookie, type SetCookie } from 'cookie';
import { createHmac } from 'node:crypto';

const KEY_LENGTH = 52;
const SUFFIX_LENGTH = 8;
/** The longest that browsers allow. */
const LIFE_SECONDS = 400 * 86_400;

/** `path` is under the base path. */
type CookieOptions = Omit<SetCookie, 'name' | 'value'>;

/** Names, writes, reads and signs the arcade's cookies. Each has a purpose, such as `session`. */
export class Cookies {
  /** The server replaces it with the stored key, so that a cookie holds on every node and after a restart. */
  key = randomId(KEY_LENGTH);

  constructor(private readonly basePath: string) {}

  /** Cookies are shared between the ports of a host, so each arcade has names of its own. */
  name(purpose: string): string {
    return `fairground-${purpose}-${this.sign(purpose).slice(0, SUFFIX_LENGTH)}`;
  }

  /** The value of a Set-Cookie header. */
  write(purpose: string, value: string, { path = '', ...options }: CookieOptions = {}): string {
    return stringifySetCookie({
      name: this.name(purpose),
      value,
      path: this.basePath + path,
      maxAge: LIFE_SECONDS,
      httpOnly: true,
      sameSite: 'strict',
      ...options,
    });
  }

  read(purpose: string, header: string | undefined): string | undefined {
    return header ? parseCookie(header)[this.name(purpose)] : undefined;
  }

  sign(...parts: string[]): string {
    return createHmac('sha256', this.key).update(JSON.stringify(parts)).digest('hex');
  }
}
