import { CATALOG } from '../catalog.ts';
import { setTimeout as sleep } from 'node:timers/promises';
import { Api, Connection, type Room, type Status } from '@fairground/client';
import {
  LIMITS,
  nameSchema,
  parseOrRefuse,
  randomId,
  type ActAck,
  type Action,
  type Identity,
  type Player,
  type Refusal,
  type Snapshot,
} from '@fairground/protocol';
import { Failure, orFail } from '../failure.ts';
import { withJoinCodeHint, type Arcade } from './address.ts';
import { Terminal } from './terminal.ts';

/** A pipe can be faster than the server allows, and a server can be restarting. Neither should lose a line. */
const PASSING_ERRORS = ['rate_limited', 'offline'];
const RETRY_MS = 200;

export interface Guest {
  player: Player;
  /** Carries the guest's token. */
  api: Api;
  connection: Connection;
}

/** One run of a text client: a terminal, an arcade, and the connections between them. */
export class Visit {
  /** Whether even a script waits for a lost server for as long as it takes. */
  waitsForever = false;
  private readonly connections: Connection[] = [];
  private giveUp: NodeJS.Timeout | undefined;

  private constructor(
    readonly terminal: Terminal,
    readonly api: Api,
    private readonly server: URL,
    readonly joinCode: string | undefined,
    private readonly publicUrl: string | null,
  ) {}

  /** Checks that an arcade answers, runs the client, and closes everything however it ends. */
  static async run({ server, joinCode }: Arcade, client: (visit: Visit) => Promise<void>): Promise<void> {
    const api = new Api(server, undefined, joinCode);
    const info = await api.server();
    if (!info.ok) {
      if (!['offline', 'invalid_reply', 'not_found'].includes(info.error.code))
        throw new Failure(withJoinCodeHint(info.error));
      const cause = info.error.message.replace(/\.$/, '');
      throw new Failure(`${cause} - start one with "fairground serve", or name one with --server.`);
    }
    const visit = new Visit(new Terminal(), api, server, joinCode, info.value.publicUrl);
    try {
      await client(visit);
    } finally {
      for (const connection of visit.connections) connection.close();
      visit.terminal.close();
    }
  }

  /** An address on this arcade to pass on, such as `link('rooms/ID')`. */
  link(path: string): string {
    return `${this.publicUrl ?? this.server.href}${path}`;
  }

  recordLink(matchId: string): string {
    return this.link(`api/v1/matches/${encodeURIComponent(matchId)}`);
  }

  /** Asks until the name is one that the server will take. Undefined at the end of input. */
  async askName(question: string = 'Your name:'): Promise<string | undefined> {
    for (;;) {
      const line = await this.terminal.ask(question);
      if (line === undefined) return undefined;
      const name = parseOrRefuse(nameSchema, line, 'invalid_request');
      if (name.ok) return name.value;
      this.terminal.say(name.error.message);
    }
  }

  /** Signs in as a new guest. Nothing is kept on disk, so each terminal is a player of its own. */
  async signIn(name: string): Promise<Guest> {
    return this.signInAs(orFail(await this.api.createPlayer(name)).value);
  }

  signInAs({ player, token }: Identity): Guest {
    return { player, api: this.apiFor(token), connection: this.connect(token) };
  }

  apiFor(token: string): Api {
    return new Api(this.server, token, this.joinCode);
  }

  /** A connection that reports its own drops. Without a token it can only watch. */
  connect(token?: string): Connection {
    const connection = new Connection({ url: this.server, token, joinCode: this.joinCode }, CATALOG);
    this.connections.push(connection);
    connection.statuses.add((status) => this.report(status));
    connection.errors.add(({ message }) => this.terminal.fail(message));
    return connection;
  }

  /** `room.act`, but it waits out a rate limit or a lost connection. */
  async act(room: Room, action: Action, id: string = randomId()): Promise<ActAck | Refusal> {
    for (;;) {
      const reply = await room.act(action, id);
      if (reply.ok || !PASSING_ERRORS.includes(reply.error.code) || this.terminal.stopped.aborted)
        return reply;
      await sleep(RETRY_MS);
    }
  }

  /**
   * Runs `task` with a signal that aborts once a snapshot passes the test, the room sends a notice or the terminal
   * stops. With no task it waits for just that.
   */
  async until<Value>(
    room: Room,
    test: (snapshot: Snapshot) => boolean,
    task: (signal: AbortSignal) => Promise<Value | undefined> = aborted,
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

  private report({ state, error }: Status): void {
    const { terminal } = this;
    if (state === 'reconnecting') {
      if (this.giveUp) return;
      terminal.say('The connection is down. Trying again ...');
      // A person can decide when to give up. A script cannot.
      this.giveUp = setTimeout(() => {
        if (!terminal.interactive && !this.waitsForever)
          terminal.fail(`The arcade at ${this.server.href} has not come back.`);
      }, LIMITS.sharedGraceMs);
      return;
    }
    if (state === 'online' && this.giveUp) terminal.say('Connected again.');
    if (state === 'refused' && error) terminal.fail(error.message);
    clearTimeout(this.giveUp);
    this.giveUp = undefined;
  }
}

/** Resolves when the signal aborts. */
export function aborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(undefined);
    else signal.addEventListener('abort', () => resolve(undefined), { once: true });
  });
}
