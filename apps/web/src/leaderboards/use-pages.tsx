import type { Reply } from '@fairground/protocol';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { readFromHistory, saveInHistory } from '../arcade/history-entry.ts';
import { askUntilAnswered } from '../arcade/use-answer.ts';
import { Button } from '../ui/button.tsx';
import { Banner, Loading } from '../ui/message.tsx';

type Ask<Page> = (cursor: string | undefined) => Promise<Reply<{ value: Page }>>;

interface Pages<Page> {
  pages: Page[];
  /** Goes under the list: that it is loading, why it failed, or the button for the next page. */
  footer: ReactNode;
}

/**
 * A list that grows a page at a time. After Back or a reload it loads as many pages as it had. For another list, give
 * the component another key.
 */
export function usePages<Page extends { nextCursor: string | null }>(ask: Ask<Page>): Pages<Page> {
  const [pages, setPages] = useState<Page[]>([]);
  const [wanted, setWanted] = useState(() => readFromHistory('pages', z.int().min(1)) ?? 1);
  const [error, setError] = useState<string>();
  const cursor = pages.at(-1)?.nextCursor;
  const isLoading = pages.length < wanted && cursor !== null;
  const send = useEffectEvent(ask);
  useEffect(() => {
    if (!isLoading) return undefined;
    return askUntilAnswered(
      () => send(cursor),
      (reply) => {
        if (reply.ok) setPages((before) => [...before, reply.value]);
        setError(reply.ok ? undefined : reply.error.message);
      },
    );
  }, [isLoading, cursor]);

  const showMore = (): void => {
    setWanted(pages.length + 1);
    saveInHistory('pages', pages.length + 1);
  };
  if (error) return { pages, footer: <Banner text={error} /> };
  if (pages.length === 0) return { pages, footer: <Loading /> };
  return {
    pages,
    footer: cursor && (
      <Button aria-busy={isLoading} onClick={showMore}>
        Show more
      </Button>
    ),
  };
}
