import type { GroupRef } from '@fairground/protocol';
import { Choice } from '@fairground/view';
import type { ReactNode } from 'react';

interface GroupChoiceProps {
  label: string;
  groups: GroupRef[];
  /** Undefined for everybody. */
  value: string | undefined;
  onChange: (groupId: string | undefined) => void;
}

/** A visitor who is in no group meets nothing here. */
export function GroupChoice({ label, groups, value, onChange }: GroupChoiceProps): ReactNode {
  if (groups.length === 0) return null;
  return (
    <Choice
      label={label}
      options={['', ...groups.map(({ id }) => id)]}
      titleOf={(option) => groups.find(({ id }) => id === option)?.name ?? 'Everybody'}
      value={value ?? ''}
      onChange={(option) => onChange(option || undefined)}
    />
  );
}
