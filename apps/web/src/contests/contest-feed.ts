import { backoffMs, isBusy, type Connection, type Followable, type LiveContest } from '@fairground/client';
import { sleep } from '@fairground/client/sleep';
import type { ErrorBody, Reply } from '@fairground/protocol';
import { createStore } from '@fairground/view';
import { useSyncExternalStore } from 'react';
import { connect } from '../api/connection.ts';

const RETRY_MS = 1000;
/** Long enough for the next page to load and pick the feed up. */
const LINGER_MS = 5000;
const FINAL_ERRORS = ['tournament_not_found', 'night_not_found', 'invalid_request'];

export interface Followed<Contest> {
  /** While the server is away, the last that was heard. */
  contest?: Contest;
  error?: ErrorBody;
}

type Follow<Contest extends Followable> = (
  connection: Connection,
  id: string,
) => Promise<Reply<{ live: LiveContest<Contest> }>>;

/** One contest, for all the components that show it. It follows the tab from one connection to the next. */
class Feed<Contest extends Followable> {
  readonly state = createStore<Followed<Contest>>({});
  private readers = 0;
  private isRunning = false;
  private live: LiveContest<Contest> | undefined;

  constructor(
    private readonly id: string,
    private readonly follow: Follow<Contest>,
  ) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    const stop = this.state.subscribe(listener);
    this.readers++;
    if (!this.isRunning) void this.run();
    return () => {
      stop();
      setTimeout(() => --this.readers === 0 && this.live?.stop(), LINGER_MS);
    };
  };

  private async run(): Promise<void> {
    this.isRunning = true;
    let refusals = 0;
    while (this.readers > 0) {
      const reply = await this.follow(connect(), this.id);
      refusals = reply.ok ? 0 : refusals + 1;
      if (reply.ok) await this.relay(reply.live);
      else if (FINAL_ERRORS.includes(reply.error.code)) {
        this.state.set({ error: reply.error });
        break;
      } else {
        this.state.set({ ...this.state.get(), error: reply.error });
        await sleep(isBusy(reply.error) ? backoffMs(refusals + 1) : RETRY_MS);
      }
    }
    // What was heard goes stale from here on, and must not send anybody to a room that has closed.
    if (this.readers === 0) this.state.set({});
    this.isRunning = false;
  }

  /** Resolves when following stops. */
  private relay(live: LiveContest<Contest>): Promise<void> {
    this.live = live;
    this.state.set({ contest: live.contest });
    if (this.readers === 0) live.stop();
    return new Promise((resolve) => {
      if (live.stopped) resolve();
      live.updates.add((contest) => (live.stopped ? resolve() : this.state.set({ contest })));
    });
  }
}

/** Makes the hook for one kind of contest. Both parts of what it gives are undefined until the server has answered. */
export function contestHook<Contest extends Followable>(
  follow: Follow<Contest>,
): (id: string) => Followed<Contest> {
  const feeds = new Map<string, Feed<Contest>>();
  return function useContest(id) {
    const feed = feeds.get(id) ?? new Feed(id, follow);
    feeds.set(id, feed);
    return useSyncExternalStore(feed.subscribe, feed.state.get);
  };
}
