import type { Api } from '@fairground/client';
import type { Reply } from '@fairground/protocol';
import { createContext, use, useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { z } from 'zod';

/** Something that the admin is about to do, and must confirm. */
export interface Order {
  title: string;
  /** What will happen. */
  text: ReactNode;
  /** The button's text. */
  action: string;
  /** Said once it is done. */
  done: string;
  send: (api: Api, text: string) => Promise<Reply>;
  /** Asks for a line of text, which `send` is given. */
  field?: { label: string; initial: string };
  final?: boolean;
}

/** What every part of the admin page works with. */
export interface Desk {
  api: Api;
  /** Rises whenever the lists should be read again. */
  edition: number;
  confirm: (order: Order) => void;
}

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  const desk = use(DeskContext);
  if (!desk) throw new Error('This belongs inside the admin page');
  return desk;
}

/** Calls one of the admin's routes that change something. */
export function change(api: Api, method: string, path: string, body?: object): Promise<Reply> {
  return api.request(method, `admin/${path}`, z.object({}), body);
}

const POLL_MS = 5000;

interface Reading<Value> {
  /** The last that was read, which stays while it is read again. */
  value?: Value;
  error?: { code: string; message: string };
}

/** Reads now and whenever `key` changes. If it is `live`, also every few seconds while the page is in view. */
export function useReading<Value>(
  read: () => Promise<Reply<{ value: Value }>>,
  key: string | number,
  live: boolean = false,
): Reading<Value> {
  const [reading, setReading] = useState<Reading<Value>>({});
  const ask = useEffectEvent(read);
  useEffect(() => {
    let isWanted = true;
    const load = (): void =>
      void ask().then((reply) => {
        if (isWanted)
          setReading(({ value }) => (reply.ok ? { value: reply.value } : { value, error: reply.error }));
      });
    load();
    const timer = live ? setInterval(() => document.hidden || load(), POLL_MS) : undefined;
    return () => {
      isWanted = false;
      clearInterval(timer);
    };
  }, [key, live]);
  return reading;
}
