import type { ErrorBody } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { ButtonLink } from '../ui/button.tsx';
import { Message } from '../ui/message.tsx';

/** With no error, it is the tournament's game that this page lacks. */
export function NoTournament({ error }: { error: ErrorBody | undefined }): ReactNode {
  const title = error?.code === 'tournament_not_found' ? 'No such tournament' : 'Cannot show this tournament';
  return (
    <Message sign="Closed" title={title} text={error?.message ?? 'Its game cannot be shown in a browser.'}>
      <ButtonLink to="/tournaments" variant="primary">
        All tournaments
      </ButtonLink>
    </Message>
  );
}
