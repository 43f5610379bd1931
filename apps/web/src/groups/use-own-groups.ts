import { ownGroupsSchema, type OwnGroups } from '@fairground/protocol';
import { useReply, useStore } from '@fairground/view';
import { api, identity } from '../api/identity.ts';

/** The groups that this tab's player is in or runs. */
export function useOwnGroups(): OwnGroups['groups'] {
  const session = useStore(identity);
  const reply = useReply(session?.hasLogin ? session.player.id : undefined, () =>
    api().request('GET', 'players/me/groups', ownGroupsSchema),
  );
  return reply?.ok ? reply.value.groups : [];
}
