import { eventSchemas } from '@fairground/protocol';
import { sendJson, type App } from '../../common/http/route.ts';
import type { Services } from '../services.ts';

/** The descriptions of the routes and of the socket's events. Anybody may read them. */
export function addDocuments(app: App, { settings, catalog, arcade }: Services): void {
  /** A document is written again only when its version changes. */
  function add(name: string, describe: () => object, versionOf?: () => string | undefined): void {
    let last: { version: string | undefined; json: Buffer } | undefined;
    app.get(`${settings.basePath}api/${name}.json`, { schema: { hide: true } }, (_request, reply) => {
      const version = versionOf?.();
      if (!last || last.version !== version)
        last = { version, json: Buffer.from(JSON.stringify(describe())) };
      return sendJson(reply, last.json);
    });
  }

  // A private arcade does not tell strangers what its members have made.
  const isOpen = (): boolean => arcade.current.joinCode === null && !arcade.current.membersOnly;
  add('openapi', () => app.swagger());
  add(
    'events',
    () => eventSchemas(catalog.builtIn, isOpen() ? catalog.heads.map(({ manifest }) => manifest) : []),
    () => (isOpen() ? catalog.version([]) : undefined),
  );
}
