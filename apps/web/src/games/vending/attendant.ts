import { VendingWitness, type DrawAudit, type Room } from '@fairground/client';
import { refuse, type Reply } from '@fairground/protocol';
import { createStore } from '../../arcade/store.ts';
import { api } from '../../player/identity.ts';
import { toast } from '../../ui/toast.tsx';
import { browserEvidence } from './evidence.ts';

/** Requests that may wait for the one before them. More than that means that the link has stalled. */
const MAX_WAITING = 20;

/** The latest match that this tab checked, and every one that failed. It outlives the room's page, for the summary. */
export const audits = createStore<(DrawAudit & { roomId: string })[]>([]);

/** Sends a player's requests one at a time, as the witness needs, and keeps its verdicts. */
export class Attendant {
  private witness: VendingWitness | undefined;
  private line: Promise<Reply> = Promise.resolve({ ok: true });
  private waiting = 0;

  constructor(private readonly room: Room) {}

  /** Returns the function that stops it. */
  begin(isPlayer: boolean): () => void {
    const store = isPlayer ? browserEvidence : undefined;
    const witness = (this.witness = new VendingWitness(this.room, api(), undefined, store));
    witness.audits.add((audit) => {
      const failed = audits.get().filter(({ verdict }) => verdict === 'fails');
      audits.set([...failed, { ...audit, roomId: this.room.id }]);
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
    return this.inTurn(() => this.room.act({ type: 'newPlayer', name }));
  }

  exit(): Promise<Reply> {
    return this.inTurn(() => this.room.act({ type: 'exit' }));
  }

  /** Ends and checks the game, and leaves. Its verdicts are shown in the room that follows. */
  async moveTo(roomId: string): Promise<void> {
    if (!this.room.snapshot.result) await this.exit();
    await this.witness?.settled;
    await this.room.leave();
    audits.set(audits.get().map((audit) => (audit.roomId === this.room.id ? { ...audit, roomId } : audit)));
  }

  private async inTurn(send: () => Promise<Reply>): Promise<Reply> {
    if (this.waiting >= MAX_WAITING) return refuse('rate_limited');
    this.waiting++;
    this.line = this.line.then(send);
    const reply = await this.line;
    this.waiting--;
    return reply;
  }
}
