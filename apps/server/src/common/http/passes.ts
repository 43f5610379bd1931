import { randomId } from '@fairground/protocol';
import type { Cookies } from './cookies.ts';
import { isSameSecret } from '../same-secret.ts';

/** What a pass is for: the join code, the admin token, or one username's password. */
interface Subject {
  name: string;
  text: string;
}

/**
 * A pass is a cookie which shows that a browser has given a secret before. It opens nothing: it only gives that
 * browser tries of its own, so that others who guess from the same address cannot shut it out.
 */
export class Passes {
  constructor(private readonly cookies: Cookies) {}

  /** The value of a Set-Cookie header. */
  issue({ name, text }: Subject): string {
    const id = randomId();
    return this.cookies.write(name, `${id}.${this.cookies.sign(id, text)}`);
  }

  /** The id of the pass in a Cookie header. One that was issued for another text does not count. */
  find({ name, text }: Subject, header: string | undefined): string | undefined {
    const [id, signature = ''] = this.cookies.read(name, header)?.split('.') ?? [];
    return id && isSameSecret(signature, this.cookies.sign(id, text)) ? id : undefined;
  }
}
