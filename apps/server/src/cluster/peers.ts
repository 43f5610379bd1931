import type { Clock } from '../common/clock.ts';
import type { Message } from '../rooms/viewer.ts';
import { bundleSchema, letterSchema, type Letter, type Question } from './letters.ts';

export const HEARTBEAT_MS = 250;
const SILENCE_MS = 1000;
/** A silent node with no lease is forgotten after this long. */
const FORGET_MS = 30_000;

interface Peer {
  sent: number;
  received: number;
  heardAt: number;
  silent: boolean;
  queue: Letter[];
  questions: Map<number, (answer: unknown) => void>;
}

/** The letters that are not about the link itself. */
export type Post = Exclude<Letter, { type: 'question' | 'answer' | 'reset' }>;

export interface Correspondent {
  answer(node: string, question: Question): Promise<unknown>;
  read(node: string, letter: Post): void;
  /** Letters were lost, or one of the two has gone quiet. */
  lostTouch(node: string): void;
  /** The node no longer knows this one's connections. */
  wasForgotten(node: string): void;
  /** Some of the node's letters will never come. */
  missedLetters(): void;
}

/** An ordered link to every other node. The broker may lose letters, but never without both ends finding out. */
export class Peers {
  private readonly peers = new Map<string, Peer>();
  private asked = 0;
  private queuedAt: number | undefined;
  private beatAt: number;

  constructor(
    readonly self: string,
    private readonly clock: Clock,
    private readonly post: (node: string, text: string) => Promise<void>,
    private readonly correspondent: Correspondent,
  ) {
    this.beatAt = clock.elapsed();
  }

  get reachable(): string[] {
    return [...this.peers].flatMap(([node, { silent }]) => (silent ? [] : node));
  }

  isReachable(node: string): boolean {
    return this.peers.get(node)?.silent === false;
  }

  /** Takes the nodes that hold a lease. */
  meet(nodes: string[]): void {
    for (const node of nodes) if (node !== this.self) this.peerFor(node);
    for (const [node, { heardAt }] of this.peers)
      if (!nodes.includes(node) && this.clock.elapsed() - heardAt > FORGET_MS) this.peers.delete(node);
  }

  send(node: string, letter: Letter): void {
    this.peers.get(node)?.queue.push(letter);
    if (this.queuedAt !== undefined) return;
    this.queuedAt = this.clock.elapsed();
    setImmediate(() => void this.flush());
  }

  sendToAll(letter: Letter): void {
    for (const node of this.peers.keys()) this.send(node, letter);
  }

  /** A message for many connections of one node crosses the broker once. */
  show(node: string, viewer: number, message: Message): void {
    const last = this.peers.get(node)?.queue.at(-1);
    if (last?.type === 'show' && last.message === message) last.viewers.push(viewer);
    else this.send(node, { type: 'show', viewers: [viewer], message });
  }

  /** Undefined if the node is silent, or turns so. It may have acted on the question all the same. */
  ask(node: string, question: Question): Promise<unknown> {
    const peer = this.peers.get(node);
    if (!peer || peer.silent) return Promise.resolve(undefined);
    const id = ++this.asked;
    this.send(node, { type: 'question', id, question });
    return new Promise((resolve) => peer.questions.set(id, resolve));
  }

  /** Call every `HEARTBEAT_MS`. */
  beat(): void {
    const now = this.clock.elapsed();
    // While this process was held up, it could not have heard anyone.
    const heldUp = Math.max(0, now - this.beatAt - HEARTBEAT_MS);
    this.beatAt = now;
    for (const [node, peer] of this.peers) {
      peer.heardAt = Math.min(now, peer.heardAt + heldUp);
      if (peer.silent || now - peer.heardAt < SILENCE_MS) continue;
      peer.silent = true;
      this.loseTouch(node, peer);
    }
    void this.flush(true);
  }

  async flush(withHeartbeats = false): Promise<void> {
    // Letters from before a freeze may be about rooms that have moved on. Their number is skipped, like any lost one's.
    const areStale = this.clock.elapsed() - (this.queuedAt ?? Infinity) > SILENCE_MS;
    this.queuedAt = undefined;
    const posting = [...this.peers].map(async ([node, peer]) => {
      const letters = peer.queue.splice(0);
      if (letters.length === 0 && !withHeartbeats) return;
      const serial = ++peer.sent;
      if (!areStale) await this.post(node, JSON.stringify({ from: this.self, serial, letters }));
    });
    await Promise.all(posting);
  }

  receive(text: string): void {
    const { from, serial, letters } = bundleSchema.parse(JSON.parse(text));
    const peer = this.peerFor(from);
    const isGap = serial !== peer.received + 1;
    Object.assign(peer, { received: serial, heardAt: this.clock.elapsed(), silent: false });
    if (isGap) {
      this.loseTouch(from, peer);
      this.correspondent.missedLetters();
    }
    for (const each of letters) {
      const letter = letterSchema.safeParse(each).data;
      if (letter) this.open(from, peer, letter);
    }
  }

  private open(node: string, peer: Peer, letter: Letter): void {
    if (letter.type === 'question') {
      void this.correspondent
        .answer(node, letter.question)
        .then((answer) => this.send(node, { type: 'answer', id: letter.id, answer }));
    } else if (letter.type === 'answer') {
      peer.questions.get(letter.id)?.(letter.answer);
      peer.questions.delete(letter.id);
    } else if (letter.type === 'reset') {
      // The sender is about to put all its connections back, so none need be remembered.
      this.correspondent.lostTouch(node);
      this.giveUpQuestions(node, peer);
    } else {
      if (letter.type === 'farewell') {
        peer.silent = true;
        this.loseTouch(node, peer);
      }
      this.correspondent.read(node, letter);
    }
  }

  private loseTouch(node: string, peer: Peer): void {
    this.correspondent.lostTouch(node);
    this.send(node, { type: 'reset' });
    this.giveUpQuestions(node, peer);
  }

  private giveUpQuestions(node: string, peer: Peer): void {
    for (const resolve of peer.questions.values()) resolve(undefined);
    peer.questions.clear();
    this.correspondent.wasForgotten(node);
  }

  private peerFor(node: string): Peer {
    const peer = this.peers.get(node) ?? {
      sent: 0,
      received: 0,
      heardAt: this.clock.elapsed(),
      silent: false,
      queue: [],
      questions: new Map(),
    };
    this.peers.set(node, peer);
    return peer;
  }
}
