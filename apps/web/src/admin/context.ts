import type { ErrorBody, Reply } from '@fairground/protocol';
import { queryClient } from '@fairground/view';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { createContext, useId, type ReactNode } from 'react';
import { z } from 'zod';
import { valueOf, type Refused } from '../api/refused.ts';
import { adminApi } from './sign-in.tsx';

/** Something that the admin is about to do, and must confirm. */
export interface AdminAction {
  title: string;
  /** What will happen. */
  text: ReactNode;
  /** The button's text. */
  action: string;
  /** Said once it is done. */
  done: string;
  send: (text: string) => Promise<Reply>;
  /** Asks for a line of text, which `send` is given. */
  field?: { label: string; initial: string };
  final?: boolean;
}

/** Asks the admin to confirm an action. */
export const ConfirmContext = createContext<(adminAction: AdminAction) => void>(() => undefined);

/** Calls one of the admin's routes that change something. */
export function change(method: string, path: string, body?: object): Promise<Reply> {
  return adminApi().request(method, `admin/${path}`, z.object({}), body);
}

const POLL_MS = 5000;

/** Reads every part of the admin page again. */
export function refreshAdmin(): void {
  void queryClient.invalidateQueries({ queryKey: ['admin'] });
}

/** The last value that was read stays while it is read again: when `key` changes, and every few seconds if `live`. */
export function useAdminQuery<Value>(
  read: () => Promise<Reply<{ value: Value }>>,
  key?: string,
  live: boolean = false,
): { value?: Value; error?: ErrorBody } {
  const { data, error } = useQuery<Value, Refused>(
    {
      queryKey: ['admin', useId(), key],
      queryFn: async () => valueOf(await read()),
      placeholderData: keepPreviousData,
      refetchInterval: live && POLL_MS,
    },
    queryClient,
  );
  return { value: data, error: error?.body };
}
