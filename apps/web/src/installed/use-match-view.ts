import { fetchManifest } from '@fairground/client';
import type { Reply } from '@fairground/protocol';
import { useReply, type GameView } from '@fairground/view';
import { findView } from '../api/catalog.ts';
import { api } from '../api/identity.ts';
import { describeGame } from './game-view.tsx';

async function fetchView(hash: string | undefined): Promise<Reply<{ view?: GameView }>> {
  const manifest = hash === undefined ? undefined : await fetchManifest(api(), hash);
  if (!manifest?.ok) return manifest ?? { ok: true };
  return { ok: true, view: describeGame(manifest.value).view };
}

/**
 * The view for a match or a tournament, even of a game that has been removed or is only handed in. Undefined while it is fetched, and
 * null if there is none.
 */
export function useMatchView(
  match: { game: string; package?: string } | undefined,
): GameView | null | undefined {
  const fetched = useReply(`view ${match?.package}`, () => fetchView(match?.package));
  if (match?.package === undefined) return match && (findView(match.game) ?? null);
  return (fetched?.ok && fetched.view) || (findView(match.game) ?? (fetched && null));
}
