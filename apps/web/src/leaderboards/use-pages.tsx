import type { Reply } from '@fairground/protocol';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Banner, Loading } from '../ui/message.tsx';

type Ask<Page> = (cursor: string | undefined) => Promise<Reply<{ value: Page }>>;

interface Pages<Page> {
  pages: Page[];
  /** Goes under the list: that it is loading, why it failed, or the button for the next page. */
  footer: ReactNode;
}

/** A list that grows a page at a time. For another list, give the component another key. */
export function usePages<Page extends { nextCursor: string | null }>(ask: Ask<Page>): Pages<Page> {
  const [pages, setPages] = useState<Page[]>([]);
  const [request, setRequest] = useState<{ cursor?: string } | undefined>({});
  const [error, setError] = useState<string>();
  const send = useEffectEvent(ask);
  useEffect(() => {
    if (!request) return undefined;
    let isWanted = true;
    void send(request.cursor).then((reply) => {
      if (!isWanted) return;
      if (reply.ok) setPages((before) => [...before, reply.value]);
      setError(reply.ok ? undefined : reply.error.message);
      setRequest(undefined);
    });
    return () => void (isWanted = false);
  }, [request]);

  const cursor = pages.at(-1)?.nextCursor ?? undefined;
  const next = (
    <Button aria-busy={!!request} onClick={() => setRequest(request ?? { cursor })}>
      {error ? 'Try again' : 'Show more'}
    </Button>
  );
  if (error) return { pages, footer: <Banner text={error}>{next}</Banner> };
  return { pages, footer: pages.length === 0 ? <Loading /> : cursor && next };
}
