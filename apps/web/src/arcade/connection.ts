import { Connection, type Status } from '@fairground/client';
import { forgetUnknownPlayer, identity } from '../player/identity.ts';
import { reloadForUpgrade } from '../shell/upgrade.ts';
import { ARCADE_URL } from './address.ts';
import { createStore } from './store.ts';

export const connectionStatus = createStore<Status>({ state: 'closed' });

let open: { connection: Connection; token: string | undefined } | undefined;

/** The tab's one connection, opened on first use. It is replaced when the tab's player changes. */
export function connect(): Connection {
  if (open) return open.connection;
  const token = identity.get()?.token;
  const connection = new Connection({ url: ARCADE_URL, token });
  open = { connection, token };
  connectionStatus.set(connection.status);
  connection.statuses.add((status) => {
    connectionStatus.set(status);
    if (status.error?.code === 'invalid_token') forgetUnknownPlayer();
    if (status.error?.code === 'unsupported_protocol') void reloadForUpgrade();
  });
  connection.errors.add(({ code }) => {
    if (code === 'invalid_reply') void reloadForUpgrade();
  });
  return connection;
}

export function disconnect(): void {
  open?.connection.close();
  open = undefined;
}

identity.subscribe(() => {
  if (open?.token !== identity.get()?.token) disconnect();
});
