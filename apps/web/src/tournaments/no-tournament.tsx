import type { ErrorBody } from '@fairground/protocol';
import { BusyPage, ButtonLink, isBusy, Message } from '@fairground/view';
import type { ReactNode } from 'react';

const MISSING = {
  title: 'No such tournament',
  text: 'The link may be cut short, or the tournament was so old that it has been cleared away.',
};

/** With no error, it is the tournament's game that this page lacks. */
export function NoTournament({ error }: { error: ErrorBody | undefined }): ReactNode {
  if (isBusy(error)) return <BusyPage />;
  const page =
    error?.code === 'tournament_not_found'
      ? MISSING
      : {
          title: 'Cannot show this tournament',
          text: error?.message ?? 'Its game cannot be shown in a browser.',
        };
  return (
    <Message sign="Closed" {...page}>
      <ButtonLink to="/tournaments" variant="primary">
        All contests
      </ButtonLink>
    </Message>
  );
}
