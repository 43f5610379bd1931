import { isBusy } from '@fairground/client';
import type { ErrorBody } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Banner, Dots, Loading, Message } from './message.tsx';

const TITLE = 'The arcade is busy';

/** A whole page for a wait that ends by itself. */
export function BusyPage({ children }: { children?: ReactNode }): ReactNode {
  return (
    <Message sign="Busy" title={TITLE} text="Stay on this page, and it opens as soon as there is room.">
      <Loading>Trying again</Loading>
      {children}
    </Message>
  );
}

interface BusyBannerProps {
  /** What the wait will end with. */
  outlook?: string;
  onCancel?: () => void;
}

/** A strip for a wait that ends by itself. */
export function BusyBanner({ outlook = 'This page keeps trying.', onCancel }: BusyBannerProps): ReactNode {
  const text = (
    <>
      <Dots /> <b>{TITLE}.</b> {outlook}
    </>
  );
  return <Banner text={text}>{onCancel && <Button onClick={onCancel}>Stop waiting</Button>}</Banner>;
}

/** Why something that the page asks for by itself has not come. */
export function ErrorBanner({ error }: { error: ErrorBody }): ReactNode {
  return isBusy(error) ? <BusyBanner /> : <Banner text={error.message} />;
}
