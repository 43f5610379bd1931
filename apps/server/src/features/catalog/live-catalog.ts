import {
  chooseGame,
  type Choice,
  type Game,
  type GameRef,
  type LineGame,
  type RulesError,
  type RulesSource,
  type SceneFormat,
  type ServerCatalog,
} from '@fairground/engine';
import {
  Catalog,
  hashText,
  type Board,
  type GameSpec,
  type JsonObject,
  type MatchHeader,
} from '@fairground/protocol';
import { z } from 'zod';
import type { Clock } from '../../common/clock.ts';
import type { Db } from '../../db/tables.ts';
import { InstalledPackage } from './installed-package.ts';
import { readHead, type PackageHead } from './packages.ts';

/** Rules stay loaded for this long after they were last asked for, even if no room uses them. */
const KEEP_LOADED_MS = 60_000;

/** This node's games: the built-in ones, and those that are installed. It follows the database through `refresh`. */
export class LiveCatalog implements RulesSource {
  /** The games as they are now. It is replaced when they change. */
  current: Catalog;
  /** It takes any game of the moment. */
  readonly idSchema: z.ZodType<string, string>;
  /** By game id, in the hall's order. */
  private installed = new Map<string, InstalledPackage>();
  /** By hash: the installed ones, and older ones that rooms or contests still use. */
  private readonly packages = new Map<string, InstalledPackage>();

  constructor(
    readonly builtIn: ServerCatalog,
    private readonly db: Db,
    private readonly clock: Clock,
  ) {
    this.current = builtIn;
    const error = (): string => `must be one of: ${this.ids.join(', ')}`;
    this.idSchema = z
      .string({ error })
      .trim()
      .toLowerCase()
      .refine((id) => this.find(id) !== undefined, { error })
      .describe('An id from GET /games');
  }

  get ids(): string[] {
    return this.current.ids;
  }

  get specs(): readonly GameSpec[] {
    return this.current.specs;
  }

  get scenes(): SceneFormat | undefined {
    return this.builtIn.scenes;
  }

  get lineGame(): LineGame | undefined {
    return this.builtIn.lineGame;
  }

  get heads(): PackageHead[] {
    return [...this.installed.values()].map(({ head }) => head);
  }

  find(game: string): GameSpec | undefined {
    return this.current.find(game);
  }

  boardsOf(game: string): readonly Board[] {
    return this.current.boardsOf(game);
  }

  /** The hash that new matches of an installed game get. */
  packageOf(game: string): string | undefined {
    return this.installed.get(game)?.head.hash;
  }

  /** Changes with the installed games, and with which of them are switched off. */
  version(disabled: readonly string[]): string | undefined {
    return this.installed.size === 0
      ? undefined
      : hashText(JSON.stringify([this.heads.map(({ hash }) => hash), disabled]));
  }

  async refresh(): Promise<void> {
    const rows = await this.db
      .selectFrom('installed_games')
      .select(['id', 'package'])
      .orderBy('installed_at')
      .orderBy('id')
      .execute();
    if (rows.map((row) => row.package).join() === this.heads.map(({ hash }) => hash).join()) return;
    const installed = new Map<string, InstalledPackage>();
    for (const { id, package: hash } of rows) {
      const next = await this.packageFor(hash);
      // A room opens its next match without waiting.
      if (this.installed.get(id)?.isLoaded) await next?.load(this.db);
      if (next) installed.set(id, next);
    }
    this.installed = installed;
    this.current = new Catalog<GameSpec>([
      ...this.builtIn.specs,
      ...[...installed.values()].map(({ game }) => game.spec),
    ]);
  }

  load({ game, package: hash = this.packageOf(game) }: GameRef): Promise<void> | undefined {
    if (hash === undefined) return undefined;
    const known = this.packages.get(hash);
    const loading = known ? known.load(this.db) : this.packageFor(hash).then((found) => found?.load(this.db));
    // The game may have been updated in the meantime.
    return loading?.then(() =>
      this.packageOf(game) === hash ? undefined : this.installed.get(game)?.load(this.db),
    );
  }

  choose(request: GameRef & { options: JsonObject }): Choice {
    const found =
      request.package === undefined ? this.installed.get(request.game) : this.packages.get(request.package);
    return found ? chooseGame([found.game], request.game, request.options) : this.builtIn.choose(request);
  }

  rulesOf(header: MatchHeader): Game | undefined {
    return header.package === undefined ? this.builtIn.rulesOf(header) : this.packageGame(header.package);
  }

  packageGame(hash: string | undefined): Game | undefined {
    return hash === undefined ? undefined : this.packages.get(hash)?.game;
  }

  /** Counts a match that a package's rules have broken off. Says whether that is one too many. */
  noteFailure(hash: string, error: RulesError): boolean {
    return this.packages.get(hash)?.noteFailure(error) ?? false;
  }

  /** Frees the sandboxes of all games but these. */
  keepOnly(games: ReadonlySet<string>): void {
    for (const [hash, each] of this.packages) {
      if (games.has(each.game.id) || this.clock.elapsed() - each.lastWantedAt < KEEP_LOADED_MS) continue;
      each.unload();
      if (this.packageOf(each.game.id) !== hash) this.packages.delete(hash);
    }
  }

  private async packageFor(hash: string): Promise<InstalledPackage | undefined> {
    const head = this.packages.has(hash) ? undefined : await readHead(this.db, hash);
    if (head && !this.packages.has(hash)) this.packages.set(hash, new InstalledPackage(head, this.clock));
    return this.packages.get(hash);
  }
}
