import fastifyStatic from '@fastify/static';
import type { App } from '../../common/http/route.ts';

/** The bot runner and the example bots. Like the pages, they hold no secret and need no join code. */
export async function addDownloads(app: App, folder: string, basePath: string): Promise<void> {
  await app.register(fastifyStatic, {
    root: folder,
    prefix: `${basePath}downloads/`,
    index: false,
    decorateReply: false,
    suppressWarning: true,
    allowedPath: (path) => !path.endsWith('/'),
    // The media type for .ts would otherwise be MPEG video.
    contentType: false,
    setHeaders(reply) {
      // With a text type, some browsers add .txt to the name that they save.
      reply.headers({ 'content-type': 'application/octet-stream', 'content-disposition': 'attachment' });
    },
  });
}
