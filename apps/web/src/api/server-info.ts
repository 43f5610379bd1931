import type { ServerInfo } from '@fairground/protocol';
import { createStore, useStore } from '@fairground/view';
import { useEffect } from 'react';
import { arcadeApi } from './join-code.ts';

const serverInfo = createStore<ServerInfo | null | undefined>(undefined);

export async function askServer(): Promise<void> {
  const reply = await arcadeApi().server();
  serverInfo.set(reply.ok ? reply.value : (serverInfo.get() ?? null));
}

/** Undefined until the server has been asked, and null if it did not answer. */
export function useServerInfo(): ServerInfo | null | undefined {
  useEffect(() => {
    if (!serverInfo.get()) void askServer();
  }, []);
  return useStore(serverInfo);
}
