import type { Clock } from '../common/clock.ts';
import type { Message } from '../rooms/viewer.ts';
import { bundleSchema, nodeMessageSchema, type NodeMessage, type Question } from './node-messages.ts';

export const HEARTBEAT_MS = 250;
const SILENCE_MS = 1000;
/** A silent node with no lease is forgotten after this long. */
const FORGET_MS = 30_000;

interface Peer {
  sent: number;
  received: number;
  heardAt: number;
  silent: boolean;
  queue: NodeMessage[];
  questions: Map<number, (answer: unknown) => void>;
}

/** The messages that are not about the link itself. */
export type ApplicationMessage = Exclude<NodeMessage, { type: 'question' | 'answer' | 'reset' }>;

export interface PeerListener {
  answer(node: string, question: Question): Promise<unknown>;
  read(node: string, message: ApplicationMessage): void;
  /** Messages were lost, or one of the two nodes has timed out. */
  onLinkLost(node: string): void;
  /** The node no longer knows this one's connections. */
  onForgotten(node: string): void;
  /** Some of the node's messages will never arrive. */
  onMessagesLost(): void;
}

/** An ordered link to every other node. The broker may lose messages, but never without both ends finding out. */
export class Peers {
  private readonly peers = new Map<string, Peer>();
  private asked = 0;
  private queuedAt: number | undefined;
  private beatAt: number;

  constructor(
    readonly self: string,
    private readonly clock: Clock,
    private readonly transmit: (node: string, text: string) => Promise<void>,
    private readonly listener: PeerListener,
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
  setNodes(nodes: string[]): void {
    for (const node of nodes) if (node !== this.self) this.peerFor(node);
    for (const [node, { heardAt }] of this.peers)
      if (!nodes.includes(node) && this.clock.elapsed() - heardAt > FORGET_MS) this.peers.delete(node);
  }

  /** Stops waiting for a node, until it is heard from again. */
  markSilent(node: string): void {
    const peer = this.peers.get(node);
    if (!peer || peer.silent) return;
    peer.silent = true;
    this.resetLink(node, peer);
  }

  send(node: string, message: NodeMessage): void {
    this.peers.get(node)?.queue.push(message);
    if (this.queuedAt !== undefined) return;
    this.queuedAt = this.clock.elapsed();
    setImmediate(() => void this.flush());
  }

  sendToAll(message: NodeMessage): void {
    for (const node of this.peers.keys()) this.send(node, message);
  }

  /** A message for many connections of one node crosses the broker once. */
  show(node: string, viewer: number, message: Message): void {
    const last = this.peers.get(node)?.queue.at(-1);
    if (last?.type === 'show' && last.message === message) last.viewers.push(viewer);
    else this.send(node, { type: 'show', viewers: [viewer], message });
  }

  /** Undefined if the node is silent, or falls silent before it answers. It may have acted on the question all the same. */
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
    // While this process was stalled, it could not have received anything.
    const stalledMs = Math.max(0, now - this.beatAt - HEARTBEAT_MS);
    this.beatAt = now;
    for (const [node, peer] of this.peers) {
      peer.heardAt = Math.min(now, peer.heardAt + stalledMs);
      if (now - peer.heardAt >= SILENCE_MS) this.markSilent(node);
    }
    void this.flush(true);
  }

  async flush(withHeartbeats = false): Promise<void> {
    // Messages from before a freeze may be about rooms that have moved. Skipping the serial number reports them as lost.
    const areStale = this.clock.elapsed() - (this.queuedAt ?? Infinity) > SILENCE_MS;
    this.queuedAt = undefined;
    const sending = [...this.peers].map(async ([node, peer]) => {
      const letters = peer.queue.splice(0);
      if (letters.length === 0 && !withHeartbeats) return;
      const serial = ++peer.sent;
      if (!areStale) await this.transmit(node, JSON.stringify({ from: this.self, serial, letters }));
    });
    await Promise.all(sending);
  }

  receive(text: string): void {
    const { from, serial, letters } = bundleSchema.parse(JSON.parse(text));
    const peer = this.peerFor(from);
    const isGap = serial !== peer.received + 1;
    Object.assign(peer, { received: serial, heardAt: this.clock.elapsed(), silent: false });
    if (isGap) {
      this.resetLink(from, peer);
      this.listener.onMessagesLost();
    }
    for (const each of letters) {
      const message = nodeMessageSchema.safeParse(each).data;
      if (message) this.open(from, peer, message);
    }
  }

  private open(node: string, peer: Peer, message: NodeMessage): void {
    if (message.type === 'question') {
      void this.listener
        .answer(node, message.question)
        .then((answer) => this.send(node, { type: 'answer', id: message.id, answer }));
    } else if (message.type === 'answer') {
      peer.questions.get(message.id)?.(message.answer);
      peer.questions.delete(message.id);
    } else if (message.type === 'reset') {
      // The sender is about to register all its connections again, so none need be remembered.
      this.listener.onLinkLost(node);
      this.giveUpQuestions(node, peer);
    } else {
      if (message.type === 'farewell') this.markSilent(node);
      this.listener.read(node, message);
    }
  }

  private resetLink(node: string, peer: Peer): void {
    this.listener.onLinkLost(node);
    this.send(node, { type: 'reset' });
    this.giveUpQuestions(node, peer);
  }

  private giveUpQuestions(node: string, peer: Peer): void {
    for (const resolve of peer.questions.values()) resolve(undefined);
    peer.questions.clear();
    this.listener.onForgotten(node);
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
