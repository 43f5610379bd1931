import { ButtonLink, Message } from '@fairground/view';
import type { ReactNode } from 'react';

export function HallLink(): ReactNode {
  return (
    <ButtonLink to="/" variant="primary">
      Back to the hall
    </ButtonLink>
  );
}

export function NotFound(): ReactNode {
  return (
    <Message
      sign="404"
      title="No such attraction"
      text="There is nothing at this address. The games are in the hall."
    >
      <HallLink />
    </Message>
  );
}
