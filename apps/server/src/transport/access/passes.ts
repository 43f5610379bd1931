import { randomId } from '@fairground/protocol';
import { createHmac } from 'node:crypto';
import { isSameSecret, type Secret } from './secret.ts';
import type { Db } from '../../db/tables.ts';

const KEY_LENGTH = 52;
const SUFFIX_LENGTH = 8;
const YEAR_SECONDS = 365 * 86_400;

/**
 * A pass is a cookie which shows that a browser has given a secret before. It opens nothing: it only gives that
 * browser tries of its own, so that others who guess from the same address cannot shut it out.
 */
export class Passes {
  private key = randomId(KEY_LENGTH);

  constructor(private readonly basePath: string) {}

  /** Takes the stored key, or stores its own, so that a pass holds on every node and after a restart. */
  async settle(writer: Db): Promise<void> {
    const { pass_key } = await writer
      .updateTable('admin_state')
      .set((eb) => ({ pass_key: eb.fn.coalesce('pass_key', eb.val(this.key)) }))
      .returning('pass_key')
      .executeTakeFirstOrThrow();
    this.key = pass_key ?? this.key;
  }

  /** The value of a Set-Cookie header. */
  issue(secret: Secret): string {
    const id = randomId();
    const pass = `${this.cookieName(secret)}=${id}.${this.sign(id, secret.text)}`;
    return `${pass}; Path=${this.basePath}; Max-Age=${YEAR_SECONDS}; HttpOnly; SameSite=Strict`;
  }

  /** The id of the pass in a Cookie header. One that was issued before the secret changed does not count. */
  find(secret: Secret, cookies: string | undefined): string | undefined {
    if (!cookies) return undefined;
    const [, id, signature = ''] =
      new RegExp(`${this.cookieName(secret)}=(\\w+)\\.(\\w+)`).exec(cookies) ?? [];
    return id && isSameSecret(signature, this.sign(id, secret.text)) ? id : undefined;
  }

  /** Cookies are shared between the ports of a host, so each arcade has names of its own. */
  private cookieName({ name }: Secret): string {
    return `fairground-${name}-${this.sign(name).slice(0, SUFFIX_LENGTH)}`;
  }

  private sign(...parts: string[]): string {
    return createHmac('sha256', this.key).update(JSON.stringify(parts)).digest('hex');
  }
}
