// The catalog with its rules, for the server and for `verify`. Nothing that runs in a browser may import this.
import { gamesIn, ServerCatalog } from '@fairground/engine';
import { SPECS } from './catalog.ts';

const modules = await Promise.all(SPECS.map(({ id }): Promise<object> => import(`./${id}/rules/index.ts`)));

/** Every released version of every game's rules. */
export const GAMES = modules.flatMap(gamesIn);

export const SERVER_CATALOG = new ServerCatalog(SPECS, GAMES);
