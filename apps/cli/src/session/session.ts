import { setTimeout as sleep } from 'node:timers/promises';
import {
  Api,
  Connection,
  isBusy,
  publishedSchemas,
  retryWhileBusy,
  type Room,
  type Status,
} from '@fairground/client';
import {
  LIMITS,
  randomId,
  type ActAck,
  type Action,
  type Identity,
  type Player,
  type Refusal,
  type Reply,
  type ServerInfo,
  type Snapshot,
} from '@fairground/protocol';
import { Failure, whenAborted } from 'fairground/game';
import { CATALOG } from '../common/catalog.ts';
import { withAccessHint, type ServerAddress } from '../common/address.ts';
import { signInAs } from '../common/login.ts';
import { Terminal } from './terminal.ts';

/** A pipe can be faster than the server allows, and a server can be restarting. Neither should lose a line. */
const TEMPORARY_ERRORS = ['rate_limited', 'server_full', 'offline'];
const RETRY_MS = 200;
const BUSY_LINE = 'The arcade is busy. Waiting for room ...';

export interface SignedIn {
  player: Player;
  /** Carries the player's token. */
  api: Api;
  connection: Connection;
}

/** One run of a text client: a terminal, an arcade, and the connections between them. */
export class Session {
  /** Whether even a script waits for a lost server for as long as it takes. */
  waitsForever = false;
  private readonly connections: Connection[] = [];
  private giveUpTimer: NodeJS.Timeout | undefined;

  /** Those that this run has started with a password or a key, and ends when it closes. */
  private readonly ownTokens: string[] = [];
  /** Carries the token of `member`, if there is one. */
  readonly api: Api;

  private constructor(
    readonly terminal: Terminal,
    private readonly server: URL,
    readonly joinCode: string | undefined,
    private readonly info: ServerInfo,
    /** The player of `--username`. */
    readonly member: Identity | undefined,
  ) {
    this.api = new Api(server, member?.token, joinCode);
    if (member) this.endAtClose(member.token);
  }

  /** Fails unless an arcade answers. */
  static async open(
    { server, joinCode, username }: ServerAddress,
    openTerminal: () => Terminal,
  ): Promise<Session> {
    const api = new Api(server, undefined, joinCode);
    const info = await api.server();
    if (!info.ok) {
      if (!['offline', 'invalid_reply', 'not_found'].includes(info.error.code))
        throw new Failure(withAccessHint(info.error));
      const cause = info.error.message.replace(/\.$/, '');
      throw new Failure(`${cause} - start one with "fairground serve", or name one with --server.`);
    }
    const member = username ? await signInAs(api, username) : undefined;
    return new Session(openTerminal(), server, joinCode, info.value, member);
  }

  /** Runs a client in a new session, and closes that however the client ends. */
  static async run(address: ServerAddress, client: (session: Session) => Promise<void>): Promise<void> {
    const session = await Session.open(address, () => new Terminal());
    await client(session).finally(() => session.close());
  }

  /** Fails at a members-only arcade, unless the session has a login. `advice` says which flag gives one. */
  requireEntry(advice: string = 'Sign in with --username.'): void {
    if (this.info.membersOnly && !this.member) throw new Failure(`This arcade is for its members. ${advice}`);
  }

  endAtClose(token: string): void {
    this.ownTokens.push(token);
  }

  async close(): Promise<void> {
    for (const connection of this.connections) connection.close();
    this.terminal.close();
    await Promise.all(this.ownTokens.map((token) => this.apiFor(token).signOut()));
  }

  /** An address on this arcade to pass on, such as `link('rooms/ID')`. */
  link(path: string): string {
    return `${this.info.publicUrl ?? this.server.href}${path}`;
  }

  recordLink(matchId: string): string {
    return this.link(`api/v1/matches/${encodeURIComponent(matchId)}`);
  }

  signIn({ player, token }: Identity): SignedIn {
    return { player, api: this.apiFor(token), connection: this.connect(token) };
  }

  apiFor(token: string): Api {
    return new Api(this.server, token, this.joinCode);
  }

  /** A connection that reports its own drops. Without a token it can only watch. */
  connect(token: string | undefined = this.member?.token): Connection {
    const connection = new Connection(
      { url: this.server, token, joinCode: this.joinCode },
      publishedSchemas(CATALOG, new Api(this.server, token, this.joinCode)),
    );
    this.connections.push(connection);
    connection.statuses.add((status) => this.reportStatus(status));
    connection.errors.add(({ message }) => this.terminal.fail(message));
    return connection;
  }

  /** Sends a request until the arcade has room for it, or the client is stopped. */
  patiently<Answer extends Reply>(send: () => Promise<Answer>): Promise<Answer> {
    const { terminal } = this;
    return retryWhileBusy(send, { signal: terminal.stopped, onBusy: () => terminal.say(BUSY_LINE) });
  }

  /** `room.act`, but it waits out a busy arcade or a lost connection. */
  async act(room: Room, action: Action, id: string = randomId()): Promise<ActAck | Refusal> {
    const stopSaying = room.stalls.add(
      (stall) => stall?.code === 'server_full' && this.terminal.say(BUSY_LINE),
    );
    for (;;) {
      const reply = await room.act(action, id);
      if (reply.ok || !TEMPORARY_ERRORS.includes(reply.error.code) || this.terminal.stopped.aborted) {
        stopSaying();
        return reply;
      }
      await sleep(RETRY_MS);
    }
  }

  /** See `TextRoom.until`. */
  async until<Value>(
    room: Room,
    test: (snapshot: Snapshot) => boolean,
    task: (signal: AbortSignal) => Promise<Value | undefined> = whenAborted,
  ): Promise<Value | undefined> {
    const { stopped } = this.terminal;
    const controller = new AbortController();
    const check = (): void => {
      if (stopped.aborted || room.notice || test(room.snapshot)) controller.abort();
    };
    const subscriptions = [room.snapshots.add(check), room.notices.add(check)];
    stopped.addEventListener('abort', check);
    check();
    try {
      return await task(controller.signal);
    } finally {
      stopped.removeEventListener('abort', check);
      for (const unsubscribe of subscriptions) unsubscribe();
    }
  }

  private reportStatus({ state, error }: Status): void {
    const { terminal } = this;
    if (state === 'reconnecting') {
      if (this.giveUpTimer) return;
      terminal.say(isBusy(error) ? BUSY_LINE : 'The connection is down. Trying again ...');
      // A person can decide when to give up. A script cannot.
      this.giveUpTimer = setTimeout(() => {
        if (!terminal.interactive && !this.waitsForever)
          terminal.fail(`The arcade at ${this.server.href} has not come back.`);
      }, LIMITS.sharedGraceMs);
      return;
    }
    if (state === 'online' && this.giveUpTimer) terminal.say('Connected again.');
    if (state === 'refused' && error) terminal.fail(error.message);
    clearTimeout(this.giveUpTimer);
    this.giveUpTimer = undefined;
  }
}
