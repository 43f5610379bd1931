import {
  adminGamesSchema,
  cleanText,
  hashSchema,
  idSchema,
  installedGameSchema,
  LIMITS,
  PACKAGE_TYPE,
  type AboutGame,
  type InstalledGame,
} from '@fairground/protocol';
import { readPackage } from '@fairground/sandbox';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { HttpRefusal, orRefuse } from '../../common/http/http-errors.ts';
import { answers, creates, FOR_ADMIN, NOTHING, type App } from '../../common/http/route.ts';
import { applyChange, type ChangeServices } from '../admin/apply-change.ts';
import { listPackages } from './folder.ts';
import { aboutOf, install, uninstall } from './installs.ts';
import type { PackageChecker } from './package-checker.ts';
import { readBytes, readHead, toHead } from '../catalog/packages.ts';
import { acceptPackages, packageIn, TAKES_PACKAGE } from './routes.ts';
import { approve, decline, readWaiting } from './submissions.ts';

const params = z.object({ id: idSchema });

/** The games that come with Fairground. */
async function readShipped(folder: string): Promise<{ about: AboutGame; bytes: Buffer }[]> {
  const files = await Promise.all((await listPackages(folder)).map((name) => readFile(join(folder, name))));
  return files.map((bytes) => ({ about: aboutOf(orRefuse(readPackage(bytes)).value), bytes }));
}

export function addAdminGameRoutes(
  app: App,
  services: ChangeServices & { checker: PackageChecker },
  shippedFolder: string,
): void {
  const { reader } = services.database;
  let shipped: ReturnType<typeof readShipped> | undefined;
  const shippedGames = (): ReturnType<typeof readShipped> => (shipped ??= readShipped(shippedFolder));

  async function applied(installing: Promise<InstalledGame>): Promise<InstalledGame> {
    await applyChange(services, installing);
    return installing;
  }

  async function checkAndInstall(bytes: Buffer): Promise<InstalledGame> {
    const { head } = orRefuse(await services.checker.check(bytes, ['admin']));
    return applied(install(services, head, bytes));
  }

  app.get(
    '/admin/games',
    answers('The games that are installed, on offer or handed in', adminGamesSchema, FOR_ADMIN),
    async () => {
      const rows = await reader
        .selectFrom('installed_games')
        .innerJoin('packages', 'hash', 'package')
        .selectAll()
        .orderBy('installed_at')
        .orderBy('id')
        .execute();
      return {
        installed: rows.map((row) => ({
          ...aboutOf(toHead(row)),
          installedAt: new Date(row.installed_at).toISOString(),
          failure: row.failure,
        })),
        available: (await shippedGames())
          .map(({ about }) => about)
          .filter((about) => !rows.some(({ hash }) => hash === about.package)),
        waiting: await readWaiting(reader),
      };
    },
  );

  void app.register((scope: App, _options, done) => {
    acceptPackages(scope);
    scope.post(
      '/admin/games',
      creates('Check a package, and install its game or update it', installedGameSchema, {
        ...FOR_ADMIN,
        ...TAKES_PACKAGE,
      }),
      async (request, reply) => reply.code(201).send(await checkAndInstall(packageIn(request))),
    );
    done();
  });

  app.put(
    '/admin/games/:id',
    answers('Install a game that comes with Fairground', installedGameSchema, { ...FOR_ADMIN, params }),
    async (request) => {
      const found = (await shippedGames()).find(({ about }) => about.id === request.params.id);
      if (!found) throw new HttpRefusal('game_not_found');
      return checkAndInstall(found.bytes);
    },
  );

  app.delete(
    '/admin/games/:id',
    answers('Remove an installed game. Its results and replays stay.', NOTHING, { ...FOR_ADMIN, params }),
    (request) => applyChange(services, uninstall(services, request.params.id)),
  );

  app.get(
    '/admin/packages/:hash',
    answers('Download a package, to verify its matches or to practise on', z.unknown(), {
      ...FOR_ADMIN,
      params: z.object({ hash: hashSchema }),
    }),
    async ({ params: { hash } }, reply) => {
      const [head, bytes] = [await readHead(reader, hash), await readBytes(reader, hash)];
      if (!head || !bytes) throw new HttpRefusal('game_not_found');
      return reply
        .type(PACKAGE_TYPE)
        .header('content-disposition', `attachment; filename="${head.manifest.id}.fgame"`)
        .send(bytes);
    },
  );

  app.post(
    '/admin/submissions/:id/approve',
    answers('Install a game that was handed in', installedGameSchema, { ...FOR_ADMIN, params }),
    (request) => applied(approve(services, request.params.id)),
  );

  app.post(
    '/admin/submissions/:id/decline',
    answers('Decline a game that was handed in', NOTHING, {
      ...FOR_ADMIN,
      params,
      body: z.object({
        note: z
          .string()
          .overwrite(cleanText)
          .max(LIMITS.welcomeLength)
          .default('')
          .describe('For its author'),
      }),
    }),
    (request) => applyChange(services, decline(services, request.params.id, request.body.note)),
  );
}
