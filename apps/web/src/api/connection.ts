import { Connection, type ConnectOptions, type Status } from '@fairground/client';
import { createStore } from '@fairground/view';
import { ARCADE_URL } from './address.ts';
import { snapshotSchemas } from './catalog.ts';
import { noteRefusal } from './arcade-api.ts';
import { identity, tabToken } from './identity.ts';
import { joinCode } from './join-code.ts';
import { notePlayer, refreshPlayer } from './sign-in.ts';
import { reloadForUpgrade } from './upgrade.ts';

export const connectionStatus = createStore<Status>({ state: 'closed' });

/** Rises each time that the tab's connection is closed. */
export const disconnections = createStore(0);

let open: { connection: Connection; token: string | undefined } | undefined;

/** A further connection. It reloads the page if the server has been upgraded, and asks for a join code if one is wanted. */
export function openConnection(options: Pick<ConnectOptions, 'token' | 'preview' | 'packs'>): Connection {
  const code = joinCode.get();
  const connection = new Connection(
    { ...options, url: ARCADE_URL, joinCode: code, sparse: true },
    snapshotSchemas(),
  );
  connection.statuses.add(({ error }) => {
    if (error?.code === 'unsupported_protocol') void reloadForUpgrade();
    if (error) noteRefusal(error, options.token, code);
  });
  connection.errors.add(({ code }) => {
    if (code === 'invalid_reply') void reloadForUpgrade();
  });
  return connection;
}

/** The tab's one connection, opened on first use. It is replaced when the tab's player changes. */
export function connect(): Connection {
  if (open) return open.connection;
  const token = tabToken();
  const connection = openConnection({ token });
  open = { connection, token };
  connection.renames.add(notePlayer);
  connectionStatus.set(connection.status);
  connection.statuses.add((status) => {
    // A rename that was made while the link was down was not heard.
    if (status.state === 'online' && connectionStatus.get().state === 'reconnecting') void refreshPlayer();
    connectionStatus.set(status);
  });
  return connection;
}

export function disconnect(): void {
  open?.connection.close();
  open = undefined;
  disconnections.set(disconnections.get() + 1);
}

identity.subscribe(() => {
  if (open?.token !== tabToken()) disconnect();
});
