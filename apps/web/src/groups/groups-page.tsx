import { ButtonLink, Message, useStore } from '@fairground/view';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { identity } from '../api/identity.ts';
import { GroupDetails } from './group-details.tsx';
import { GroupList } from './group-list.tsx';
import styles from './groups.module.css';

export default function GroupsPage(): ReactNode {
  const session = useStore(identity);
  const { id } = useParams();
  if (!session?.hasLogin)
    return (
      <Message title="Groups" text="This page is for organisers, whom the host names on the admin page.">
        <ButtonLink variant="primary" to="/sign-in">
          Use your login
        </ButtonLink>
      </Message>
    );
  return (
    <div key={session.token} className={`stack ${styles.page}`}>
      <title>Groups · Fairground</title>
      <h1 className="page-title">Groups</h1>
      {id ? <GroupDetails id={id} /> : <GroupList />}
    </div>
  );
}
