import { backoffMs, followTournament, isBusy, Tournaments, type LiveTournament } from '@fairground/client';
import { sleep } from '@fairground/client/sleep';
import type { ErrorBody, Tournament } from '@fairground/protocol';
import { createStore } from '@fairground/view';
import { useSyncExternalStore } from 'react';
import { connect } from '../../api/connection.ts';
import { api } from '../../api/identity.ts';

const RETRY_MS = 1000;
/** Long enough for the next page to load and pick the feed up. */
const LINGER_MS = 5000;
const FINAL_ERRORS = ['tournament_not_found', 'invalid_request'];

interface Followed {
  /** While the server is away, the last that was heard. */
  tournament?: Tournament;
  error?: ErrorBody;
}

/** The tournament routes, called as this tab's player. */
export function tournaments(): Tournaments {
  return new Tournaments(api());
}

/** One tournament, for all the components that show it. It follows the tab from one connection to the next. */
class Feed {
  readonly state = createStore<Followed>({});
  private readers = 0;
  private isRunning = false;
  private live: LiveTournament | undefined;

  constructor(private readonly id: string) {}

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
      const reply = await followTournament(connect(), this.id);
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
  private relay(live: LiveTournament): Promise<void> {
    this.live = live;
    this.state.set({ tournament: live.tournament });
    if (this.readers === 0) live.stop();
    return new Promise((resolve) => {
      if (live.stopped) resolve();
      live.updates.add((tournament) => (live.stopped ? resolve() : this.state.set({ tournament })));
    });
  }
}

const feeds = new Map<string, Feed>();

/** Both parts are undefined until the server has answered. */
export function useTournament(id: string): Followed {
  const feed = feeds.get(id) ?? new Feed(id);
  feeds.set(id, feed);
  return useSyncExternalStore(feed.subscribe, feed.state.get);
}
