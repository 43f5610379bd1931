import type { ErrorBody, Reply } from '@fairground/protocol';
import { queryClient } from '@fairground/view';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useId } from 'react';
import { valueOf, type Refused } from './refused.ts';

const POLL_MS = 5000;

/** Reads again whatever `useServerValue` is showing. */
export function refreshServerValues(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['server-value'] });
}

/** The last value that was read stays while it is read again: when `key` changes, and every few seconds if `live`. */
export function useServerValue<Value>(
  read: () => Promise<Reply<{ value: Value }>>,
  key?: string,
  live: boolean = false,
): { value?: Value; error?: ErrorBody } {
  const { data, error } = useQuery<Value, Refused>(
    {
      queryKey: ['server-value', useId(), key],
      queryFn: async () => valueOf(await read()),
      placeholderData: keepPreviousData,
      refetchInterval: live && POLL_MS,
    },
    queryClient,
  );
  return { value: data, error: error?.body };
}
