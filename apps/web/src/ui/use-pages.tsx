import type { Reply } from '@fairground/protocol';
import {
  Button,
  ErrorBanner,
  isTemporary,
  Loading,
  queryClient,
  readFromHistory,
  retryMs,
  saveInHistory,
} from '@fairground/view';
import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useId, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { valueOf, type Refused } from '../api/refused.ts';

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
  const [wanted, setWanted] = useState(() => readFromHistory('pages', z.int().min(1)) ?? 1);
  const { data, failureReason, isFetching, fetchNextPage } = useInfiniteQuery<
    Page,
    Refused,
    { pages: Page[] },
    string[],
    string | undefined
  >(
    {
      queryKey: [useId()],
      queryFn: async ({ pageParam }) => valueOf(await ask(pageParam)),
      initialPageParam: undefined,
      getNextPageParam: (page) => page.nextCursor,
      retry: (_count, { body }) => isTemporary(body),
      retryDelay: (retries, { body }) => retryMs(body, retries + 1),
    },
    queryClient,
  );
  const pages = data?.pages ?? [];
  const cursor = pages.at(-1)?.nextCursor;
  const isLoading = pages.length < wanted && !!cursor;
  const error = failureReason?.body;
  useEffect(() => {
    if (isLoading && !isFetching && !error) void fetchNextPage();
  }, [isLoading, isFetching, error, fetchNextPage]);

  const showMore = (): void => {
    setWanted(pages.length + 1);
    saveInHistory('pages', pages.length + 1);
  };
  if (error) return { pages, footer: <ErrorBanner error={error} /> };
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
