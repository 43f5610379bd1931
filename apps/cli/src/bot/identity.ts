import { mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { hashText, LIMITS, parseJsonFile } from '@fairground/protocol';
import { z } from 'zod';

const FILE_NAME_LENGTH = 24;
/** A process id is used again after a crash or a reboot, so a lock also has to be kept fresh. */
const LOCK_RENEWAL_MS = 5000;
const LOCK_LIFE_MS = 3 * LOCK_RENEWAL_MS;

const savedSchema = z.object({ token: z.string().regex(/^[!-~]+$/) });

function identityFolder(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  return join(XDG_CONFIG_HOME || APPDATA || join(homedir(), '.config'), 'fairground', 'bots');
}

function isHeld(lockFile: string): boolean {
  try {
    const text = readFileSync(lockFile, 'utf8');
    // It is empty for an instant while it is being made.
    if (text !== '') process.kill(Number(text), 0);
    return Date.now() - statSync(lockFile).mtimeMs < LOCK_LIFE_MS;
  } catch {
    return false;
  }
}

/** The token of one bot's name on one server, in a file that only this user can read. */
export class IdentityFile {
  readonly path: string;

  constructor(
    private readonly server: URL,
    readonly name: string,
  ) {
    const key = hashText(`${server.href} ${name.toLowerCase()}`).slice(0, FILE_NAME_LENGTH);
    this.path = join(identityFolder(), `${key}.json`);
  }

  /** Undefined if there is none, or the file is damaged. */
  read(): string | undefined {
    try {
      const json = parseJsonFile(readFileSync(this.path));
      return json.ok ? savedSchema.safeParse(json.value).data?.token : undefined;
    } catch {
      return undefined;
    }
  }

  write(token: string): void {
    const draft = `${this.path}.${process.pid}`;
    writeFileSync(draft, `${JSON.stringify({ server: this.server, name: this.name, token })}\n`, {
      mode: 0o600,
    });
    renameSync(draft, this.path);
  }

  /** Keeps the identity for this process until it exits. False if another runner has it. */
  lock(): boolean {
    const lockFile = `${this.path}.lock`;
    const create = (): boolean => {
      try {
        mkdirSync(identityFolder(), { recursive: true, mode: 0o700 });
        writeFileSync(lockFile, String(process.pid), { flag: 'wx', mode: 0o600 });
        return true;
      } catch (error) {
        // A folder that cannot be written is reported when the token is saved.
        return !(error instanceof Error && 'code' in error && error.code === 'EEXIST');
      }
    };
    if (!create()) {
      if (isHeld(lockFile)) return false;
      attempt(() => rmSync(lockFile));
      if (!create() && isHeld(lockFile)) return false;
    }
    setInterval(() => attempt(() => utimesSync(lockFile, new Date(), new Date())), LOCK_RENEWAL_MS).unref();
    process.once('exit', () => attempt(() => rmSync(lockFile)));
    return true;
  }
}

/** For housekeeping whose failure must not stop a match. */
function attempt(task: () => void): void {
  try {
    task();
  } catch {
    // The lock then lapses by itself.
  }
}

/** The identity of `name`, or of `name 2` and so on while other runners on this machine have those. */
export function lockIdentity(server: URL, name: string): IdentityFile {
  for (let count = 1; ; count++) {
    const suffix = count === 1 ? '' : ` ${count}`;
    const stem = Array.from(name).slice(0, LIMITS.nameLength - suffix.length);
    const file = new IdentityFile(server, stem.join('').trim() + suffix);
    if (file.lock()) return file;
  }
}
