import { DEFAULT_ARCADE_NAME, serverInfoSchema, type ServerInfo } from '@fairground/protocol';
import { createStore, rememberedStore, useStore, type GameView } from '@fairground/view';
import { useEffect } from 'react';
import { arcadeApi } from './arcade-api.ts';
import { gameViews } from './catalog.ts';
import { screenKey, tabToken } from './identity.ts';

/** The last answer stands in for the next, so that a page does not open with another name and other games. */
const lastAnswer = rememberedStore('server', serverInfoSchema.nullable(), null);
export const serverInfo = createStore<ServerInfo | null | undefined>(lastAnswer.get() ?? undefined);

export async function askServer(): Promise<void> {
  const reply = await arcadeApi(screenKey.get() || undefined).server();
  if (reply.ok) lastAnswer.set(reply.value);
  serverInfo.set(reply.ok ? reply.value : (serverInfo.get() ?? null));
}

/** Undefined until the server has been asked, and null if it did not answer. */
export function useServerInfo(): ServerInfo | null | undefined {
  useEffect(() => {
    if (!serverInfo.get()) void askServer();
  }, []);
  return useStore(serverInfo);
}

export function useArcadeName(): string {
  return useStore(serverInfo)?.name ?? DEFAULT_ARCADE_NAME;
}

/** The games that are switched on, in the hall's order. */
export function useEnabledViews(): GameView[] {
  const games = useStore(serverInfo)?.games;
  return gameViews().filter(({ id }) => games?.includes(id) ?? true);
}

/** For watching as a stranger does: a token only where one is needed to get in. */
export function spectatorToken(): string | undefined {
  return screenKey.get() || serverInfo.get()?.membersOnly ? tabToken() : undefined;
}
