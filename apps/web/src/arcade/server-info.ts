import type { ServerInfo } from '@fairground/protocol';
import { useEffect } from 'react';
import { arcadeApi, lockedOut, wantsJoinCode } from './join-code.ts';
import { createStore, useStore } from './store.ts';

const serverInfo = createStore<ServerInfo | null | undefined>(undefined);

/** This is also how a page learns that the arcade is private. */
export async function askServer(): Promise<void> {
  const reply = await arcadeApi().server();
  serverInfo.set(reply.ok ? reply.value : null);
  if (!reply.ok && wantsJoinCode(reply.error)) lockedOut.set(true);
}

/** Undefined until the server has been asked, and null if it did not answer. */
export function useServerInfo(): ServerInfo | null | undefined {
  useEffect(() => {
    if (!serverInfo.get()) void askServer();
  }, []);
  return useStore(serverInfo);
}
