// Apart from text.ts, because a bundler takes in every file that a pattern matches and the bot runner needs only these.
import type { BotSupport } from 'fairground/game';
import { loadParts } from './load-parts.ts';

export function loadBotSupport(): Promise<Map<string, BotSupport>> {
  return loadParts((id) => import(`./${id}/text/bot.ts`));
}
