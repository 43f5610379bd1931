import { cleanText } from '@fairground/protocol';
import type { FastifyBaseLogger } from 'fastify';
import { Redis, type RedisOptions } from 'ioredis';
import { StartupError } from '../common/startup-error.ts';

const RETRY_MS = 200;
/** A link on which an answer takes this long is given up, and made afresh. */
const SILENCE_MS = 3000;
const PING_EVERY_MS = 1000;

/** Traffic is disposable: what cannot go now is dropped, never queued or sent twice. */
const OPTIONS = {
  lazyConnect: true,
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  connectTimeout: SILENCE_MS,
  socketTimeout: SILENCE_MS,
  retryStrategy: () => RETRY_MS,
} satisfies RedisOptions;

function channelOf(node: string): string {
  return `fairground:${node}`;
}

function ignore(): void {}

/** Valkey or Redis, with a pub/sub channel for each node. Nodes have random names, so several arcades can share one. */
export class Broker {
  private readonly outgoing: Redis;
  private readonly incoming: Redis;
  private pinging: NodeJS.Timeout | undefined;
  private failure: Error | undefined;

  constructor(
    url: string,
    private readonly log: FastifyBaseLogger,
  ) {
    this.outgoing = new Redis(url, OPTIONS);
    this.incoming = new Redis(url, { ...OPTIONS, autoResubscribe: false });
    for (const client of [this.outgoing, this.incoming])
      client.on('error', (error: Error) => (this.failure = error));
  }

  async open(node: string, receive: (text: string) => void): Promise<void> {
    const { outgoing, incoming, log } = this;
    incoming.on('message', (_channel: string, text: string) => receive(text));
    try {
      await Promise.all([outgoing.connect(), incoming.connect()]);
      await incoming.subscribe(channelOf(node));
    } catch (error) {
      const { host, port } = outgoing.options;
      const cause = cleanText(this.failure?.message ?? String(error));
      throw new StartupError(
        `Cannot use Valkey at ${host}:${port} (${cause}). Start it, or check --redis-url.`,
      );
    }

    let isUp = true;
    incoming.on('reconnecting', () => {
      if (isUp) log.error('Valkey is away. Rooms on other nodes cannot be reached until it is back.');
      isUp = false;
    });
    incoming.on('ready', () => {
      isUp = true;
      log.info('Valkey is back');
      incoming.subscribe(channelOf(node)).catch(() => incoming.disconnect(true));
    });
    // A subscriber sends nothing, and so would never notice a link that died silently.
    this.pinging = setInterval(() => void incoming.ping().catch(ignore), PING_EVERY_MS);
  }

  send(node: string, text: string): Promise<void> {
    return this.outgoing.publish(channelOf(node), text).then(ignore, ignore);
  }

  close(): void {
    clearInterval(this.pinging);
    this.outgoing.disconnect();
    this.incoming.disconnect();
  }
}
