import { FRAME_PAGE, FRAME_POLICY } from '@fairground/protocol';
import fastifyStatic from '@fastify/static';
import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { HttpRefusal } from '../../common/http/http-errors.ts';
import type { App } from '../../common/http/route.ts';

const NOT_A_PAGE = /^(api|assets|downloads|metrics)(\/|$)|\.\w+$/;
/** Marks the redirect from the root to the base path. If it comes back to the root, a proxy is cutting the path off. */
const FROM_ROOT = 'from-root';

/** Serves the built web app. Its one page is told the base path here, so that a sub-path needs no rebuild. */
export async function addPages(app: App, webRoot: string, basePath: string): Promise<void> {
  await app.register(fastifyStatic, {
    root: webRoot,
    prefix: basePath,
    index: false,
    suppressWarning: true,
    preCompressed: true,
    allowedPath: (path) => !path.endsWith('/') && path !== '/index.html',
    setHeaders(reply, path) {
      if (path.includes(`${sep}${FRAME_PAGE}`)) reply.header('content-security-policy', FRAME_POLICY);
      // Their names hold a hash of their contents.
      if (path.includes(`${sep}assets${sep}`))
        reply.header('cache-control', 'public, max-age=31536000, immutable');
    },
  });

  app.setNotFoundHandler(async ({ method, url }, reply) => {
    const [path = '', query] = url.split('?');
    if (method !== 'GET' && method !== 'HEAD') throw new HttpRefusal('not_found');
    if (`${path}/` === basePath || (path === basePath && query === FROM_ROOT))
      return reply.redirect(basePath);
    if (!path.startsWith(basePath)) {
      if (path === '/' && query !== FROM_ROOT) return reply.redirect(`${basePath}?${FROM_ROOT}`);
      throw new HttpRefusal(
        'not_found',
        `This arcade is under ${basePath}, and the request came without that path. If a proxy cut it off, make the proxy pass the whole path on: in nginx, put no slash after the port in proxy_pass.`,
      );
    }
    if (NOT_A_PAGE.test(path.slice(basePath.length))) throw new HttpRefusal('not_found');
    const page = await readFile(join(webRoot, 'index.html'), 'utf8').catch(() => {
      throw new HttpRefusal('not_found', 'The web app has not been built. Run npm run build.');
    });
    return reply
      .type('text/html; charset=utf-8')
      .header('cache-control', 'no-cache')
      .send(page.replace('<base href="/"', `<base href="${basePath}"`));
  });
}
