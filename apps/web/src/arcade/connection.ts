import { Connection, type Status } from '@fairground/client';
import { forgetUnknownPlayer, identity } from '../player/identity.ts';
import { reloadForUpgrade } from '../shell/upgrade.ts';
import { ARCADE_URL } from './address.ts';
import { createStore } from './store.ts';

export const connectionStatus = createStore<Status>({ state: 'closed' });

let open: { connection: Connection; token: string | undefined } | undefined;

/** Reloads the page if this connection finds that the server has been upgraded. */
export function reloadOnMismatch(connection: Connection): Connection {
  connection.statuses.add(({ error }) => {
    if (error?.code === 'unsupported_protocol') void reloadForUpgrade();
  });
  connection.errors.add(({ code }) => {
    if (code === 'invalid_reply') void reloadForUpgrade();
  });
  return connection;
}

/** The tab's one connection, opened on first use. It is replaced when the tab's player changes. */
export function connect(): Connection {
  if (open) return open.connection;
  const token = identity.get()?.token;
  const connection = reloadOnMismatch(new Connection({ url: ARCADE_URL, token }));
  open = { connection, token };
  connectionStatus.set(connection.status);
  connection.statuses.add((status) => {
    connectionStatus.set(status);
    if (status.error?.code === 'invalid_token') forgetUnknownPlayer();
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
