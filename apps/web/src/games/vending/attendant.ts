import { VendingWitness, type DrawAudit, type Room } from '@fairground/client';
import { refuse, type Reply } from '@fairground/protocol';
import { createStore } from '../../arcade/store.ts';
import { api } from '../../player/identity.ts';
import { toast } from '../../ui/toast.tsx';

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
  begin(): () => void {
    const witness = (this.witness = new VendingWitness(this.room, api()));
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

  newPlayer(name: string): Promise<Reply> {
    return this.inTurn(() => this.room.act({ type: 'newPlayer', name }));
  }

  exit(): Promise<Reply> {
    return this.inTurn(() => this.room.act({ type: 'exit' }));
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
