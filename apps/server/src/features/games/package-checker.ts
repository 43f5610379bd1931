import { LIMITS, refuse } from '@fairground/protocol';
import { Worker } from 'node:worker_threads';
import { FairQueue } from '../../common/queues/fair-queue.ts';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { Checked, CheckRequest } from './check-worker.ts';

/** Each holds its file in memory while it waits. */
const MAX_WAITING = 64;
const HEAP_MEGABYTES = 256;

/** Runs the conformance suite on packages, one at a time, in a worker that lasts while there are any to check. */
export class PackageChecker {
  private readonly queue = new FairQueue(1);
  private worker: Worker | undefined;
  private waiting = 0;

  constructor(
    private readonly workerFile: URL,
    private readonly takenIds: string[],
  ) {}

  /** Callers with different `keys` take turns. With `more`, the worker stays for another file. */
  async check(bytes: Uint8Array, keys: string[], more: boolean = false): Promise<Checked> {
    if (this.waiting >= MAX_WAITING) throw new HttpRefusal('server_full');
    this.waiting++;
    try {
      return await this.queue.run(keys, () => this.ask({ bytes, takenIds: this.takenIds }));
    } finally {
      if (--this.waiting === 0 && !more) this.dismiss();
    }
  }

  dismiss(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private ask(request: CheckRequest): Promise<Checked> {
    const worker = (this.worker ??= new Worker(this.workerFile, {
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES },
    }));
    return new Promise((resolve) => {
      const finish = (checked: Checked): void => {
        clearTimeout(timer);
        worker.removeAllListeners('message').off('error', onError);
        resolve(checked);
      };
      const giveUp = (message: string): void => {
        this.dismiss();
        finish(refuse('invalid_game', message));
        worker.on('error', () => undefined);
      };
      const onError = (error: Error): void => giveUp(`The game could not be checked: ${error.message}`);
      const timer = setTimeout(
        giveUp,
        LIMITS.gameCheckMs,
        `The rules are too slow: their check took more than ${LIMITS.gameCheckMs / 1000} seconds.`,
      );
      worker.once('message', finish).once('error', onError).postMessage(request);
    });
  }
}
