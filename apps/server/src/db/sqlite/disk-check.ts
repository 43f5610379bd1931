import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode } from '../../common/startup-error.ts';
import { StorageError } from '../../common/storage-error.ts';

/** More than a busy commit takes. */
const PROBE_BYTES = 256 * 1024;
/** Longer than a room waits before it tries to store again. */
const DOUBT_MS = 3000;

/** Tells whether SQLite could store something now. A read cannot, since it works on a full disk too. */
export class DiskCheck {
  private failure: { error: StorageError; at: number } | undefined;
  private probing: Promise<void> | undefined;

  constructor(private readonly folder: string) {}

  note(error: StorageError): void {
    if (/^SQLITE_(FULL|IOERR|READONLY)/.test(error.code)) this.failure = { error, at: performance.now() };
  }

  async run(): Promise<void> {
    // The probe is a new file, and would miss a limit on the size of the database's own.
    if (this.failure && performance.now() - this.failure.at < DOUBT_MS) throw this.failure.error;
    await (this.probing ??= this.probe().finally(() => (this.probing = undefined)));
  }

  private async probe(): Promise<void> {
    const file = join(this.folder, 'fairground.probe');
    try {
      await writeFile(file, Buffer.alloc(PROBE_BYTES)).finally(() => rm(file, { force: true }));
    } catch (error) {
      throw new StorageError('The data folder cannot be written to', errorCode(error));
    }
  }
}
