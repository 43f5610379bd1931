import type { Api } from '@fairground/client';
import type { Reply } from '@fairground/protocol';
import { createContext } from 'react';
import { z } from 'zod';
import { api } from '../api/identity.ts';
import { refreshServerValues } from '../api/use-server-value.ts';

/** Hashing the passwords of a large roster takes minutes on a small server. */
export const CARDS_TIMEOUT_MS = 10 * 60_000;

/** Who is looking at groups: an organiser, or the admin, in a tab of the admin page. */
export interface GroupViewer {
  api: () => Api;
  isAdmin: boolean;
  /** The address of a group's page, or of the list. */
  pathOf: (groupId?: string) => string;
}

export const GroupViewerContext = createContext<GroupViewer>({
  api,
  isAdmin: false,
  pathOf: (groupId) => (groupId ? `/groups/${groupId}` : '/groups'),
});

/** Calls a route that changes something, and has the page read again. */
export async function change(
  viewer: GroupViewer,
  method: string,
  path: string,
  body?: object,
): Promise<Reply> {
  const reply = await viewer.api().request(method, path, z.object({}), body);
  void refreshServerValues();
  return reply;
}
