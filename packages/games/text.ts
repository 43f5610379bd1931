import type { Commentary, TextCommand } from 'fairground/game';
import { loadParts } from './load-parts.ts';

export function loadCommands(): Promise<Map<string, TextCommand>> {
  return loadParts((id) => import(`./${id}/text/command.ts`));
}

export function loadCommentaries(): Promise<Map<string, Commentary>> {
  return loadParts((id) => import(`./${id}/text/commentary.ts`));
}
