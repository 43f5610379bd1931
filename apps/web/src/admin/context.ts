import type { Reply } from '@fairground/protocol';
import { createContext, type ReactNode } from 'react';
import { z } from 'zod';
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
