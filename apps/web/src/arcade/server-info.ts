import { Api } from '@fairground/client';
import type { ServerInfo } from '@fairground/protocol';
import { useEffect } from 'react';
import { ARCADE_URL } from './address.ts';
import { createStore, useStore } from './store.ts';

const serverInfo = createStore<ServerInfo | null | undefined>(undefined);

/** Undefined until the server has been asked, and null if it did not answer. */
export function useServerInfo(): ServerInfo | null | undefined {
  useEffect(() => {
    if (serverInfo.get()) return;
    void new Api(ARCADE_URL).server().then((reply) => serverInfo.set(reply.ok ? reply.value : null));
  }, []);
  return useStore(serverInfo);
}
