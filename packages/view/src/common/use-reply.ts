import type { Reply } from '@fairground/protocol';
import { QueryClient, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { isTemporary, retryMs } from './errors.ts';

/** Refusals arrive as values, so each hook decides when to ask again. Nothing is kept once its component is gone. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      gcTime: 0,
      retry: false,
      // A LAN with no internet counts as offline in some browsers.
      networkMode: 'always',
      refetchOnWindowFocus: false,
      structuralSharing: false,
    },
  },
});

/**
 * The server's reply to `ask`, requested again when `key` changes, and while the server is away or busy. Undefined
 * until the first reply, and while `key` is undefined.
 */
export function useReply<Answer extends Reply>(
  key: string | undefined,
  ask: () => Promise<Answer>,
): Answer | undefined {
  // The wait is worked out again at each render, and would start afresh if it came out differently.
  const [jitter] = useState(Math.random);
  const waitMs = (reply: Reply | undefined, replies: number): number | false =>
    reply?.ok === false && isTemporary(reply.error) && retryMs(reply.error, replies, jitter);
  return useQuery<Answer>(
    {
      queryKey: [useId(), key],
      queryFn: ask,
      enabled: key !== undefined,
      refetchInterval: ({ state }) => waitMs(state.data, state.dataUpdateCount),
      refetchIntervalInBackground: true,
    },
    queryClient,
  ).data;
}
