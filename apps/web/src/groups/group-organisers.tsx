import { adminPageSchema, adminPlayerSchema, type Group } from '@fairground/protocol';
import { ErrorText, Switch, useReply, useRequest } from '@fairground/view';
import { use, type ReactNode } from 'react';
import { change, GroupViewerContext } from './context.ts';

/** For the admin: which of the arcade's organisers run this group. */
export function GroupOrganisers({ group }: { group: Group }): ReactNode {
  const viewer = use(GroupViewerContext);
  const { run, error } = useRequest();
  const reply = useReply(group.id, () =>
    viewer
      .api()
      .request('GET', 'admin/players?organisers=true&limit=100', adminPageSchema(adminPlayerSchema)),
  );
  return (
    <section className="panel stack">
      <h3>Organisers</h3>
      <p className="soft">
        They see this group’s real names, and can reset its passwords. Name new ones under Players.
      </p>
      {reply?.ok &&
        reply.value.items.map(({ id, name, login }) => (
          <Switch
            key={id}
            label={login?.username ? `${name} (${login.username})` : name}
            checked={group.organisers.some(({ playerId }) => playerId === id)}
            onChange={(runs) =>
              void run(() =>
                change(viewer, runs ? 'PUT' : 'DELETE', `admin/groups/${group.id}/organisers/${id}`),
              )
            }
          />
        ))}
      <ErrorText>{error ?? (reply?.ok === false && reply.error.message)}</ErrorText>
    </section>
  );
}
