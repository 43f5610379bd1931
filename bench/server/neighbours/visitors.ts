import { Api, type ConnectOptions } from '@fairground/sdk';
import { setMaxListeners } from 'node:events';
import { Agent, get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoadClient, type Meter } from '../../../apps/cli/src/load/client.ts';
import { upTo } from '../../../apps/cli/src/load/generator.ts';
import { Stats } from '../../../apps/cli/src/load/stats.ts';
import type { Reply } from '../../../packages/protocol/src/index.ts';
import type { Figure } from '../../realtime/figures.ts';

export const WAIT_CODES = ['server_full', 'rate_limited', 'too_many_rooms'];
const RETRY_MS = 250;

/** The clients of one case. They count their refusals and what they got done. After `leave` their methods throw, which ends every loop. */
export class Visitors implements Meter {
  readonly stats = new Stats();
  readonly done = new Map<string, number>();
  private readonly left = new AbortController();
  private readonly agent = new Agent({ keepAlive: true });

  constructor(
    readonly url: string,
    private readonly scale: number,
  ) {
    setMaxListeners(0, this.left.signal);
    this.onLeave(() => this.agent.destroy());
  }

  get hasLeft(): boolean {
    return this.left.signal.aborted;
  }

  leave(): void {
    this.left.abort();
  }

  onLeave(end: () => unknown): void {
    if (this.hasLeft) end();
    else this.left.signal.addEventListener('abort', end);
  }

  scaled(count: number): number {
    return Math.ceil(this.scale * count);
  }

  count(what: string, more: number = 1): void {
    this.done.set(what, (this.done.get(what) ?? 0) + more);
  }

  sleep(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.left.signal });
  }

  /** Runs so many loops at once, for as long as the case lasts. */
  loop(count: number, job: (turn: number) => Promise<unknown>): Promise<unknown> {
    return Promise.all(
      upTo(count).map(async (first) => {
        for (let turn = first; !this.hasLeft; turn++) await job(turn);
      }),
    );
  }

  /** Asks again for as long as the answer is to wait. */
  async insist<Fields extends object>(ask: () => Promise<Reply<Fields>>): Promise<Fields> {
    for (;;) {
      this.left.signal.throwIfAborted();
      const reply = await ask();
      if (reply.ok) return reply;
      if (!WAIT_CODES.includes(reply.error.code)) throw new Error(reply.error.code);
      this.stats.fail(reply.error.code);
      await this.sleep(RETRY_MS);
    }
  }

  async signUp(bot: boolean = false): Promise<{ token: string; playerId: string }> {
    const { value } = await this.insist(() => new Api(this.url).createPlayer('Neighbour', bot));
    return { token: value.token, playerId: value.player.id };
  }

  connect(options: Omit<ConnectOptions, 'url'>): LoadClient {
    this.left.signal.throwIfAborted();
    const client = new LoadClient({ url: this.url, ...options }, this);
    this.onLeave(() => client.link.end({ state: 'closed' }));
    return client;
  }

  /** Gives an answer that nobody has read yet, unless it is a refusal. */
  async get(path: string): Promise<IncomingMessage | undefined> {
    this.left.signal.throwIfAborted();
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      get(new URL(path, this.url), { agent: this.agent }, resolve).on('error', reject);
    });
    if (response.statusCode === 200) return response;
    this.countRefusals(await text(response));
    return undefined;
  }

  /** Counts each error code in what came over the wire. */
  countRefusals(received: string | Buffer): void {
    if (!received.includes('"code":')) return;
    for (const [, code = ''] of String(received).matchAll(/"code":"(\w+)"/g)) this.stats.fail(code);
  }
}

/** What happens on the server that is measured. */
export interface Load {
  /** A small record, which somebody else fetches meanwhile. */
  recordId?: string;
  /** Runs as soon as the server is ready, before the bystander comes. */
  first?(visitors: Visitors, readyMs: number): Promise<Figure[]>;
  /** It is cut off when the case's time is up. */
  run?(visitors: Visitors): Promise<unknown>;
}

export interface Case {
  title: string;
  seconds: number;
  /** Ordinary use must see no refusal. The rest may be told to wait. */
  ordinary?: boolean;
  /** Leaves what the case needs in the data folder, through a server that has no rate limits. */
  setUp(visitors: Visitors): Load | Promise<Load>;
}
