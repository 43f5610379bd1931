import { Api, openReplay, openSchemas, type Answer, type Status } from '@fairground/client';
import { refuse, refuseLocally, type Catalog, type LocalReplay } from '@fairground/protocol';
import { createStore, type AppHost } from '@fairground/view';

/** Answers the routes of one match from the page's own data. */
class LocalApi extends Api {
  constructor(private readonly replay: LocalReplay) {
    super('http://localhost/');
  }

  protected override send(_method: string, path: string): Answer<Response> {
    const { index, segments, record } = this.replay;
    const [, isReplay, segment] = /^matches\/[^/]+(\/replay(?:\/(\d+))?)?$/.exec(path) ?? [];
    const body = segment
      ? segments[Number(segment)]
      : isReplay
        ? index
        : path.endsWith(index.matchId) && record;
    return Promise.resolve(
      body ? { ok: true, value: new Response(JSON.stringify(body)) } : refuse('not_found'),
    );
  }
}

/** What a game's view needs of the app, where there is no arcade. */
export function localHost(replay: LocalReplay, catalog: Catalog): AppHost {
  const api = new LocalApi(replay);
  const offline = (): Promise<ReturnType<typeof refuseLocally>> => Promise.resolve(refuseLocally('offline'));
  return {
    player: undefined,
    api: () => api,
    openReplay: (matchId) => openReplay(api, matchId, openSchemas(catalog)),
    signUp: offline,
    playerNamed: offline,
    openRoom: offline,
    openNight: offline,
    navigate: () => Promise.resolve(),
    serverIsBack: () => new Promise(() => undefined),
    connect: () => ({ latency: () => Promise.resolve(undefined) }),
    connectionStatus: createStore<Status>({ state: 'closed' }),
    ShareDialog: () => null,
    // Only a download leads anywhere.
    Link: ({ to: _to, state: _state, reloadDocument, ...link }) => reloadDocument && <a href="#" {...link} />,
  };
}
