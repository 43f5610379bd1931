import {
  cleanText,
  errorResponseSchema,
  gameListSchema,
  highlightsSchema,
  historySchema,
  identitySchema,
  leaderboardSchema,
  loginResponseSchema,
  matchRecordSchema,
  parseOrRefuse,
  playerResponseSchema,
  profileSchema,
  ratingChangesSchema,
  refuseLocally,
  replayIndexSchema,
  replaySegmentSchema,
  roomPageSchema,
  serverInfoSchema,
  transferSchema,
  type Highlights,
  type History,
  type Identity,
  type Leaderboard,
  type LeaderboardQuery,
  type ListedGame,
  type Login,
  type MatchRecord,
  type NewLogin,
  type Player,
  type Profile,
  type RatingChange,
  type Refusal,
  type ReplayIndex,
  type ReplaySegment,
  type Reply,
  type RoomPage,
  type RoomsQuery,
  type ServerInfo,
  type Transfer,
  contestPageSchema,
  type ContestPage,
  type TournamentsQuery,
} from '@fairground/protocol';
import { z } from 'zod';
import { requireServerUrl } from './server-url.ts';

const TIMEOUT_MS = 15_000;

export type Answer<Value> = Promise<Reply<{ value: Value }>>;

export function withQuery(path: string, query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return `${path}?${new URLSearchParams(given).toString()}`;
}

/** The header that a private arcade wants. It is percent-encoded, since a header cannot carry every character. */
export function joinCodeHeader(joinCode: string | undefined): Record<string, string> {
  return joinCode ? { 'x-join-code': encodeURIComponent(cleanText(joinCode)) } : {};
}

/** The HTTP routes. Every answer is parsed, and a failure is a value. */
export class Api {
  private readonly base: URL;

  constructor(
    url: string | URL,
    private readonly token?: string,
    /** For an arcade that was started with `--join-code`. */
    private readonly joinCode?: string,
  ) {
    this.base = requireServerUrl(url);
  }

  server(): Answer<ServerInfo> {
    return this.request('GET', 'server', serverInfoSchema);
  }

  /** The games that are switched on, installed ones included. With `all`, the others too. */
  games(all: boolean = false): Answer<{ games: ListedGame[] }> {
    return this.request('GET', all ? 'games?all=true' : 'games', gameListSchema);
  }

  createPlayer(name: string, bot: boolean = false): Answer<Identity> {
    return this.request('POST', 'players', identitySchema, { name, bot });
  }

  me(): Answer<{ player: Player }> {
    return this.request('GET', 'players/me', playerResponseSchema);
  }

  rename(name: string): Answer<{ player: Player }> {
    return this.request('PATCH', 'players/me', playerResponseSchema, { name });
  }

  /** A `temporary` token ends by itself, after 12 hours. */
  signIn(username: string, password: string, temporary: boolean = false): Answer<Identity> {
    return this.request('POST', 'sessions', identitySchema, { username, password, temporary });
  }

  /**
   * Call it on an `Api` whose token is a bot key. It gives the key's owner's bot of this name, which is made if need
   * be. With `earlierToken`, a bot that has no owner yet becomes that bot.
   */
  signInBot(name: string, earlierToken?: string): Answer<Identity> {
    return this.request('POST', 'bots', identitySchema, { name, token: earlierToken });
  }

  /** Null for a guest. */
  login(): Answer<{ login: Login | null }> {
    return this.request('GET', 'players/me/login', loginResponseSchema);
  }

  setLogin(login: NewLogin): Answer<{ login: Login | null }> {
    return this.request('PUT', 'players/me/login', loginResponseSchema, login);
  }

  /** Ends this token. The player's other devices stay signed in. */
  signOut(): Answer<object> {
    return this.request('DELETE', 'players/me/token', z.object({}));
  }

  /** A short code that signs one other device in as this player. */
  createTransfer(): Answer<Transfer> {
    return this.request('POST', 'players/me/transfers', transferSchema);
  }

  claimTransfer(code: string): Answer<Identity> {
    return this.request('POST', 'transfers/claim', identitySchema, { code });
  }

  rooms(query: Partial<RoomsQuery> = {}): Answer<RoomPage> {
    return this.request('GET', withQuery('rooms', query), roomPageSchema);
  }

  match(id: string): Answer<MatchRecord> {
    return this.request('GET', `matches/${encodeURIComponent(id)}`, matchRecordSchema);
  }

  /** Empty unless the match was a rated duel. */
  ratingChanges(matchId: string): Answer<{ changes: RatingChange[] }> {
    return this.request('GET', `matches/${encodeURIComponent(matchId)}/ratings`, ratingChangesSchema);
  }

  /** `Replay` turns these two into snapshots. */
  replayIndex(matchId: string): Answer<ReplayIndex> {
    return this.request('GET', `matches/${encodeURIComponent(matchId)}/replay`, replayIndexSchema);
  }

  replaySegment(matchId: string, segment: number): Answer<ReplaySegment> {
    const path = `matches/${encodeURIComponent(matchId)}/replay/${segment}`;
    return this.request('GET', path, replaySegmentSchema);
  }

  highlights(game?: string): Answer<Highlights> {
    return this.request('GET', withQuery('highlights', { game }), highlightsSchema);
  }

  leaderboard(game: string, query: Partial<LeaderboardQuery> = {}): Answer<Leaderboard> {
    const path = withQuery(`leaderboards/${encodeURIComponent(game)}`, query);
    return this.request('GET', path, leaderboardSchema);
  }

  /** Tournaments and game nights together. */
  contests(query: Partial<TournamentsQuery> = {}): Answer<ContestPage> {
    return this.request('GET', withQuery('contests', query), contestPageSchema);
  }

  profile(playerId: string): Answer<Profile> {
    return this.request('GET', `players/${encodeURIComponent(playerId)}`, profileSchema);
  }

  history(playerId: string, cursor?: string): Answer<History> {
    const path = withQuery(`players/${encodeURIComponent(playerId)}/matches`, { cursor });
    return this.request('GET', path, historySchema);
  }

  /** Calls a route under `/api/v1/`. A body is sent as JSON, unless it is a Blob. */
  async request<Value>(
    method: string,
    path: string,
    schema: z.ZodType<Value>,
    body?: unknown,
    timeoutMs: number = TIMEOUT_MS,
  ): Answer<Value> {
    const sent = await this.send(method, path, body, AbortSignal.timeout(timeoutMs));
    if (!sent.ok) return sent;
    const json: unknown = await sent.value.json().catch(() => undefined);
    return json === undefined ? this.notAnArcade(sent.value) : parseOrRefuse(schema, json, 'invalid_reply');
  }

  /** Fetches a file from a route under `/api/v1/`, however long that takes. It has the name that the server gives. */
  async download(path: string): Answer<File> {
    const sent = await this.send('GET', path);
    if (!sent.ok) return sent;
    const name = /filename="(.+)"/.exec(sent.value.headers.get('content-disposition') ?? '')?.[1];
    const blob = await sent.value.blob().catch(() => undefined);
    if (!blob) return refuseLocally('offline', 'The download was cut short. Try again.');
    return { ok: true, value: new File([blob], name ?? 'download', { type: blob.type }) };
  }

  protected async send(method: string, path: string, body?: unknown, signal?: AbortSignal): Answer<Response> {
    const headers = new Headers(joinCodeHeader(this.joinCode));
    if (this.token) headers.set('authorization', `Bearer ${this.token}`);
    if (body !== undefined)
      headers.set('content-type', body instanceof Blob ? body.type : 'application/json');
    const response = await fetch(new URL(`api/v1/${path}`, this.base), {
      method,
      headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal,
    }).catch(() => undefined);
    if (!response) return refuseLocally('offline', `No arcade answers at ${this.base.href}`);
    if (response.ok) return { ok: true, value: response };
    const failure = errorResponseSchema.safeParse(await response.json().catch(() => undefined));
    return failure.success ? { ok: false, error: failure.data.error } : this.notAnArcade(response);
  }

  private notAnArcade({ status }: Response): Refusal {
    return refuseLocally(
      'invalid_reply',
      `${this.base.href} answered (HTTP ${status}), but not as an arcade does.`,
    );
  }
}
