import {
  settingsResponseSchema,
  type Reply,
  type SettingsChange,
  type SettingsResponse,
} from '@fairground/protocol';
import { useEffect } from 'react';
import { joinCode, refusedCode } from '../api/join-code.ts';
import { askServer } from '../api/server-info.ts';
import { refreshServerValues, useServerValue } from '../api/use-server-value.ts';
import { change } from './context.ts';
import { adminApi } from './sign-in.tsx';

/** Also gives this browser the join code, so that the host gets in, and the cards and links made here carry it. */
export function useSettings(): SettingsResponse | undefined {
  const { value } = useServerValue(
    () => adminApi().request('GET', 'admin/settings', settingsResponseSchema),
    'settings',
    true,
  );
  const code = value && (value.joinCode ?? '');
  useEffect(() => {
    if (code === undefined) return;
    joinCode.set(code);
    refusedCode.set(undefined);
    void askServer();
  }, [code]);
  return value;
}

export async function saveSettings(changes: SettingsChange): Promise<Reply> {
  const reply = await change('PATCH', 'settings', changes);
  await Promise.all([refreshServerValues(), reply.ok && changes.joinCode === undefined && askServer()]);
  if (reply.ok) return reply;
  // The server puts a field's key before what is wrong with it, which is for programs.
  const { code, message } = reply.error;
  const key = Object.keys(changes).find((each) => message.startsWith(`${each}: `));
  return { ok: false, error: { code, message: key ? message.slice(`${key}: `.length) : message } };
}
