import { RulesError, type Game } from '@fairground/engine';
import { LIMITS } from '@fairground/protocol';
import { readPackage, Sandbox, sandboxedGame } from '@fairground/sandbox';
import type { Clock } from '../../common/clock.ts';
import type { Db } from '../../db/tables.ts';
import { readBytes, type PackageHead } from './packages.ts';

/** After too many failures, the rules are not called for this long. By then the game has been switched off. */
const STOPPED_MS = 10_000;

/** One package on one node. Its rules are loaded only while rooms use them. */
export class InstalledPackage {
  readonly game: Game;
  lastWantedAt = 0;
  private sandbox: Sandbox | undefined;
  private loading: Promise<void> | undefined;
  private failedAt: number[] = [];
  /** Why its rules may not be called, and until when. */
  private stopped: { error: RulesError; until: number } | undefined;

  constructor(
    readonly head: PackageHead,
    private readonly clock: Clock,
  ) {
    const lastMs = (): number => this.sandbox?.lastMs ?? 0;
    this.game = sandboxedGame(head, {
      get lastMs() {
        return lastMs();
      },
      call: (...args) => this.runningSandbox().call(...args),
    });
  }

  get isLoaded(): boolean {
    return this.sandbox !== undefined;
  }

  /** Undefined if its rules are loaded already. Rules that fail as they load are left to fail again in their first room. */
  load(db: Db): Promise<void> | undefined {
    this.lastWantedAt = this.clock.elapsed();
    if (this.sandbox) return undefined;
    this.loading ??= this.read(db).finally(() => (this.loading = undefined));
    return this.loading;
  }

  unload(): void {
    this.sandbox = undefined;
  }

  /** Counts a match that the rules have broken off. Says whether that is one too many. */
  noteFailure(error: RulesError): boolean {
    const now = this.clock.elapsed();
    if (this.stopped && now < this.stopped.until) return false;
    this.failedAt = [...this.failedAt.filter((at) => now - at < LIMITS.gameFailureMs), now];
    if (this.failedAt.length < LIMITS.gameFailures) return false;
    this.failedAt = [];
    this.stopped = { error, until: now + STOPPED_MS };
    return true;
  }

  private runningSandbox(): Sandbox {
    if (this.stopped && this.clock.elapsed() < this.stopped.until) throw this.stopped.error;
    if (!this.sandbox) throw new RulesError("The game's package could not be read.");
    return this.sandbox;
  }

  private async read(db: Db): Promise<void> {
    const bytes = await readBytes(db, this.head.hash);
    const file = bytes && readPackage(bytes);
    if (!file?.ok) return;
    const sandbox = new Sandbox(file.value.rules);
    await sandbox.load().catch((error: unknown) => {
      if (!(error instanceof RulesError)) throw error;
    });
    this.sandbox = sandbox;
  }
}
