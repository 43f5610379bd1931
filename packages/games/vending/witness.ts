import {
  isSnapshotOf,
  Listeners,
  refuse,
  type ActAck,
  type MatchRecord,
  type Reply,
  type Snapshot,
  type Refusal,
} from 'fairground/game';
import { auditDraws, type DrawAudit, type Evidence } from './audit.ts';
import { vendingSpec, type VendingAction } from './spec.ts';

type Act = (action: VendingAction) => Promise<ActAck | Refusal>;

/** The parts of a client's `Room` and `Api` that a witness uses. */
interface Room {
  snapshot: Snapshot;
  snapshots: { add(listener: (snapshot: Snapshot) => void): () => void };
  /** A replay has none of these. */
  closed?: boolean;
  notices?: { add(listener: () => void): () => void };
  act?: Act;
}
interface Api {
  match(id: string): Promise<Reply<{ value: MatchRecord }>>;
}

/** Keeps a match's evidence for a later witness, such as the one after a page is reloaded. */
export interface EvidenceStore {
  load(matchId: string): Evidence | undefined;
  save(evidence: Evidence): void;
}

/** Notes what a vending room shows and is sent, and checks each match when it ends. */
export class VendingWitness {
  readonly audits = new Listeners<DrawAudit>();
  /** Resolves once every match that has ended has had its audit. */
  settled: Promise<void> = Promise.resolve();
  /** Undefined between matches. */
  private evidence: Evidence | undefined;
  private concludedId: string | undefined;
  private readonly subscriptions: ((() => void) | undefined)[];

  constructor(
    private readonly room: Room,
    private readonly api: Api,
    private readonly act: Act = async (action) => room.act?.(action) ?? refuse('not_seated'),
    private readonly store?: EvidenceStore,
  ) {
    this.observe(room.snapshot);
    this.subscriptions = [
      room.snapshots.add((snapshot) => this.observe(snapshot)),
      room.notices?.add(() => room.closed && this.conclude()),
    ];
  }

  /** Wait for one guess before making the next: its nonce is fixed here, so that the server cannot choose it. */
  async guess(number: number, clientSeed: string): Promise<ActAck | Refusal> {
    const { evidence } = this;
    const nonce = evidence?.guesses ?? 0;
    const reply = await this.act({ type: 'guess', number, clientSeed });
    if (reply.ok && evidence) {
      evidence.sent.set(nonce, { guess: number, clientSeed });
      this.store?.save(evidence);
    }
    return reply;
  }

  stop(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe?.();
  }

  private observe(snapshot: Snapshot): void {
    if (!isSnapshotOf(snapshot, vendingSpec)) return;
    const { matchId, seedHash, seed, seats, view } = snapshot;
    if (this.evidence?.matchId !== matchId) this.conclude();
    this.evidence ??= this.concludedId === matchId ? undefined : this.store?.load(matchId);
    // A hash that is first seen together with its seed proves nothing.
    if (!this.evidence && snapshot.result) return;
    const name = seats[0]?.name ?? '';
    this.evidence ??= { matchId, name, seedHash, guesses: 0, seen: new Map(), sent: new Map() };
    const { seen } = this.evidence;
    this.evidence.guesses = (view.summary ?? view).guesses;
    if (view.last && !seen.has(view.last.nonce)) seen.set(view.last.nonce, view.last);
    this.store?.save(this.evidence);
    if (snapshot.result) this.conclude(seed);
  }

  /** A drop or a slow link can hide the snapshot that reveals the seed. The record has it too. */
  private conclude(revealed?: string): void {
    const { evidence } = this;
    if (!evidence) return;
    this.evidence = undefined;
    this.concludedId = evidence.matchId;
    this.settled = this.settled.then(async () => {
      this.audits.emit(auditDraws(evidence, revealed ?? (await this.recordedSeed(evidence.matchId))));
    });
  }

  private async recordedSeed(matchId: string): Promise<string | undefined> {
    const record = await this.api.match(matchId);
    return record.ok && 'seed' in record.value ? record.value.seed : undefined;
  }
}
