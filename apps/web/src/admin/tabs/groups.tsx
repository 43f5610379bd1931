import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { GroupViewerContext, type GroupViewer } from '../../groups/context.ts';
import { GroupDetails } from '../../groups/group-details.tsx';
import { GroupList } from '../../groups/group-list.tsx';
import { adminApi } from '../sign-in.tsx';

const AS_ADMIN: GroupViewer = {
  api: adminApi,
  isAdmin: true,
  pathOf: (groupId) => `/admin?tab=groups${groupId ? `&group=${groupId}` : ''}`,
};

export function Groups(): ReactNode {
  const id = useSearchParams()[0].get('group');
  return (
    <GroupViewerContext value={AS_ADMIN}>
      {id ? <GroupDetails key={id} id={id} /> : <GroupList />}
    </GroupViewerContext>
  );
}
