import { counted, groupListSchema, groupRefSchema, type Reply } from '@fairground/protocol';
import { ErrorBanner, Loading, OneFieldForm } from '@fairground/view';
import { use, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useServerValue } from '../api/use-server-value.ts';
import { GroupViewerContext } from './context.ts';
import styles from './groups.module.css';

export function GroupList(): ReactNode {
  const { api, pathOf } = use(GroupViewerContext);
  const navigate = useNavigate();
  const { value, error } = useServerValue(
    () => api().request('GET', 'groups', groupListSchema),
    'groups',
    true,
  );

  async function create(name: string): Promise<Reply> {
    const reply = await api().request('POST', 'groups', groupRefSchema, { name });
    if (reply.ok) await navigate(pathOf(reply.value.id));
    return reply;
  }

  if (!value) return error ? <ErrorBanner error={error} /> : <Loading />;
  return (
    <>
      <ul className={styles.groups}>
        {value.groups.map(({ id, name, memberCount }) => (
          <li key={id} className="panel">
            <Link className="stretched-link" to={pathOf(id)}>
              <bdi>{name}</bdi>
            </Link>
            <p className="soft">{counted(memberCount, 'member')}</p>
          </li>
        ))}
      </ul>
      <div className="panel">
        <OneFieldForm
          label="Name of a new group"
          hint="A class, a club or a team. Next you add its members, and print their sign-in cards."
          action="Make the group"
          submit={create}
        />
      </div>
    </>
  );
}
