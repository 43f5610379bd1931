import { PROTOCOL_VERSION, roomPageSchema, roomsQuerySchema, serverInfoSchema } from '@fairground/protocol';
import type { Services } from '../services.ts';
import { OPEN_TO_PAGES } from './guard.ts';
import { answers, SIGNS_IN, type App } from '../../common/http/route.ts';

export interface About {
  version: string;
  /** Known once the port is open. */
  linePort: number | null;
}

export function addArcadeRoutes(
  app: App,
  { catalog, settings, arcade, router }: Services,
  about: About,
): void {
  app.get(
    '/server',
    answers('What answers here. Pages on other hosts may read it.', serverInfoSchema, SIGNS_IN),
    (_request, reply) => {
      const { name, welcome, membersOnly } = arcade.current;
      reply.headers(OPEN_TO_PAGES);
      return {
        product: 'fairground' as const,
        ...about,
        protocol: PROTOCOL_VERSION,
        games: catalog.ids.filter((game) => arcade.checkGame(game).ok),
        gamesVersion: catalog.version(arcade.current.disabledGames),
        publicUrl: settings.publicUrl ?? null,
        name,
        welcome,
        membersOnly,
        singleSignOn: settings.oidc !== undefined,
      };
    },
  );

  app.get(
    '/rooms',
    answers('Live public rooms', roomPageSchema, { querystring: roomsQuerySchema }),
    ({ query }) => router.list(query),
  );
}
