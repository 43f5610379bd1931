import { randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { FairQueue } from '../../common/queues/fair-queue.ts';
import { PASSWORD_WORDS } from './words.ts';

/** 16 MB and about 40 ms. It is stored with each hash, so that it can be raised. */
const COST = 2 ** 14;
const SALT_BYTES = 16;
const HASH_BYTES = 32;
/** One core is left for the games, and one of Node's four helper threads for files. */
const AT_ONCE = Math.max(1, Math.min(3, availableParallelism() - 1));

const WORD = `(${PASSWORD_WORDS.join('|')})[\\s.-]*`;
const GENERATED = new RegExp(`^${WORD.repeat(3)}(\\d{3})$`);

export function pick(words: string[]): string {
  return words[randomInt(words.length)] ?? '';
}

/** Three words and three digits, which is over 33 bits. */
export function generatePassword(): string {
  return [pick(PASSWORD_WORDS), pick(PASSWORD_WORDS), pick(PASSWORD_WORDS), randomInt(100, 1000)].join('-');
}

/** A generated password as it was printed, though it was typed with capitals, spaces or no dashes. Otherwise undefined. */
export function asGenerated(password: string): string | undefined {
  return GENERATED.exec(password.normalize('NFKC').trim().toLowerCase())?.slice(1).join('-');
}

function derive(password: string, salt: Buffer, cost: number): Promise<Buffer> {
  const text = asGenerated(password) ?? password.normalize('NFKC');
  return new Promise((resolve, reject) =>
    scrypt(text, salt, HASH_BYTES, { cost, maxmem: 2048 * cost }, (error, hash) =>
      error ? reject(error) : resolve(hash),
    ),
  );
}

/** Runs scrypt off the main thread. `whose` is as for a `FairQueue`, so a long roster delays a sign-in by one hash. */
export class PasswordHasher {
  private readonly queue = new FairQueue(AT_ONCE);

  async hash(password: string, whose: string[]): Promise<string> {
    const salt = randomBytes(SALT_BYTES);
    const hash = await this.queue.run(whose, () => derive(password, salt, COST));
    return ['scrypt', COST, salt.toString('base64'), hash.toString('base64')].join('$');
  }

  /** With no stored hash it takes just as long, so that the time does not tell whether a username exists. */
  async matches(password: string, stored: string | null | undefined, whose: string[]): Promise<boolean> {
    const [, cost = COST, salt = '', hash] = stored?.split('$') ?? [];
    const derived = await this.queue.run(whose, () =>
      derive(password, Buffer.from(salt, 'base64'), Number(cost)),
    );
    return hash !== undefined && timingSafeEqual(derived, Buffer.from(hash, 'base64'));
  }
}
