import {
  nightSchema,
  nightTableSchema,
  type GameSpec,
  type NewNight,
  type Night,
  type NightCommand,
  type NightTable,
  type Reply,
} from '@fairground/protocol';
import type { Answer, Api } from './api.ts';
import type { Connection } from './connection.ts';
import { follow, LiveContest, type ContestEvents } from './live-contest.ts';

const EVENTS: ContestEvents<Night> = {
  event: 'night',
  schema: nightSchema,
  ask: (link, verb, nightId) => link.request(`night:${verb}`, { nightId }),
};

function pathOf(id: string, ...rest: string[]): string {
  return ['nights', ...[id, ...rest].map(encodeURIComponent)].join('/');
}

/** The game night routes. Each change needs an `Api` with a token, and answers with the night as it then is. */
export class Nights {
  constructor(private readonly api: Api) {}

  /** The caller is its host, and plays only after `enter`. */
  create(night: NewNight = {}): Answer<Night> {
    return this.api.request('POST', 'nights', nightSchema, night);
  }

  get(id: string): Answer<Night> {
    return this.api.request('GET', pathOf(id), nightSchema);
  }

  /** Safe to repeat, at any time before the end. */
  enter(id: string): Answer<Night> {
    return this.api.request('POST', pathOf(id, 'entrants'), nightSchema);
  }

  withdraw(id: string): Answer<Night> {
    return this.remove(id, 'me');
  }

  /** For the host. The player cannot enter again. */
  remove(id: string, playerId: string): Answer<Night> {
    return this.api.request('DELETE', pathOf(id, 'entrants', playerId), nightSchema);
  }

  /** For the host. */
  command(id: string, command: NightCommand): Answer<Night> {
    return this.api.request('POST', pathOf(id, command), nightSchema);
  }

  /** For a group's members and organisers. */
  table(groupId: string): Answer<NightTable> {
    return this.api.request('GET', `groups/${encodeURIComponent(groupId)}/night-table`, nightTableSchema);
  }
}

/** Follows a game night live, as `live.contest`, until `stop` or the connection's `close`. It needs no token. */
export function followNight<Spec extends GameSpec>(
  connection: Connection<Spec>,
  id: string,
): Promise<Reply<{ live: LiveContest<Night> }>> {
  return follow(connection, EVENTS, id, (first) => new LiveContest(connection, EVENTS, first));
}
