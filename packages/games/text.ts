// The parts of each game's `text/` folder. They load apart, so that the bot runner holds no command or commentary.
import type { BotSupport, Commentary, TextCommand } from 'fairground/game';
import { SPECS } from './catalog.ts';

/** How esbuild, Vite and Node each say that a file is not there. */
const NO_SUCH_FILE = /Module not found in bundle|Unknown variable dynamic import|Cannot find module/;

/** By game id, in the catalog's order. A game that lacks the file is left out. */
async function loadParts<Part>(load: (id: string) => Promise<{ default: Part }>): Promise<Map<string, Part>> {
  const parts = new Map<string, Part>();
  for (const { id } of SPECS) {
    try {
      parts.set(id, (await load(id)).default);
    } catch (error) {
      if (!NO_SUCH_FILE.test(String(error))) throw error;
    }
  }
  return parts;
}

export function loadCommands(): Promise<Map<string, TextCommand>> {
  return loadParts((id) => import(`./${id}/text/command.ts`));
}

export function loadCommentaries(): Promise<Map<string, Commentary>> {
  return loadParts((id) => import(`./${id}/text/commentary.ts`));
}

export function loadBotSupport(): Promise<Map<string, BotSupport>> {
  return loadParts((id) => import(`./${id}/text/bot.ts`));
}
