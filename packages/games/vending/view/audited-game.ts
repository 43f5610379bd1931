import { refuse, type Reply } from 'fairground/game';
import { createStore, toast, type Controls, type Host, type SnapshotSource } from 'fairground/view';
import type { DrawAudit } from '../audit.ts';
import type { VendingAction, VendingSnapshot } from '../spec.ts';
import { VendingWitness } from '../witness.ts';
import { browserEvidence } from './evidence.ts';

/** Requests that may wait for the one before them. More than that means that the link has stalled. */
const MAX_WAITING = 20;

/** The latest match that this tab checked, and every one that failed. It outlives the room's page, for the summary. */
export const audits = createStore<(DrawAudit & { roomId: string })[]>([]);

/** Sends a player's requests one at a time, as the witness needs, and keeps the result of each audit. */
export class AuditedGame {
  private witness: VendingWitness | undefined;
  private queue: Promise<Reply> = Promise.resolve({ ok: true });
  private waiting = 0;

  constructor(
    private readonly source: SnapshotSource<VendingSnapshot>,
    private readonly controls: Controls<VendingAction> | undefined,
  ) {}

  /** Returns the function that stops it. */
  begin(api: ReturnType<Host['api']>): () => void {
    const store = this.controls ? browserEvidence : undefined;
    const witness = (this.witness = new VendingWitness(
      this.source,
      api,
      (action) => this.act(action),
      store,
    ));
    witness.audits.add((audit) => {
      const failed = audits.get().filter(({ verdict }) => verdict === 'fails');
      audits.set([...failed, { ...audit, roomId: this.source.snapshot.roomId }]);
      // On a phone the full verdict is far below the machine.
      if (audit.verdict === 'holds') toast(`Checked in this browser. ${audit.text}`);
    });
    return () => witness.stop();
  }

  guess(number: number, clientSeed: string): Promise<Reply> {
    return this.inTurn(async () => (await this.witness?.guess(number, clientSeed)) ?? refuse('not_playing'));
  }

  /** Another game for the same player. */
  newPlayer(name: string): Promise<Reply> {
    return this.inTurn(() => this.act({ type: 'newPlayer', name }));
  }

  exit(): Promise<Reply> {
    return this.inTurn(() => this.act({ type: 'exit' }));
  }

  /** Ends and checks the game, and leaves. Its verdicts are shown in the room that follows. */
  async moveTo(roomId: string): Promise<void> {
    if (!this.source.snapshot.result) await this.exit();
    await this.witness?.settled;
    await this.controls?.leave();
    audits.set(
      audits
        .get()
        .map((audit) => (audit.roomId === this.source.snapshot.roomId ? { ...audit, roomId } : audit)),
    );
  }

  private act(action: VendingAction): ReturnType<Controls<VendingAction>['act']> {
    return this.controls?.act(action) ?? Promise.resolve(refuse('not_seated'));
  }

  private async inTurn(send: () => Promise<Reply>): Promise<Reply> {
    if (this.waiting >= MAX_WAITING) return refuse('rate_limited');
    this.waiting++;
    this.queue = this.queue.then(send);
    const reply = await this.queue;
    this.waiting--;
    return reply;
  }
}
