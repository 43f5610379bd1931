import { Api } from '@fairground/client';
import { adminHealthSchema, cleanText, refuse, type Reply } from '@fairground/protocol';
import {
  Button,
  Field,
  Form,
  Message,
  rememberedStore,
  Switch,
  useRequest,
  useStore,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { z } from 'zod';
import { ARCADE_URL } from '../api/address.ts';
import styles from './admin.module.css';

/** Pupils may use this computer next, so the token outlives the tab only if the admin asks. */
const tabToken = rememberedStore('admin-token', z.string(), '', 'tab');
const deviceToken = rememberedStore('lasting-admin-token', z.string(), '');

/** Empty until the admin has signed in. */
export function useAdminToken(): string {
  const [inTab, onDevice] = [useStore(tabToken), useStore(deviceToken)];
  return inTab || onDevice;
}

/** The HTTP routes, called as the admin. */
export function adminApi(): Api {
  return new Api(ARCADE_URL, tabToken.get() || deviceToken.get());
}

export function signOut(): void {
  tabToken.set('');
  deviceToken.set('');
}

async function signIn(typed: string, remember: boolean): Promise<Reply> {
  const token = cleanText(typed);
  if (!/^[ -~]+$/.test(token)) return refuse('invalid_admin_token');
  const reply = await new Api(ARCADE_URL, token).request('GET', 'admin/health', adminHealthSchema);
  if (reply.ok) (remember ? deviceToken : tabToken).set(token);
  return reply;
}

export function SignIn(): ReactNode {
  const [typed, setTyped] = useState('');
  const [remember, setRemember] = useState(false);
  const { run, busy, error } = useRequest();
  return (
    <Message sign="Staff" title="Admin" text="For whoever runs this arcade.">
      <Form className="stack" onSubmit={() => void run(() => signIn(typed, remember))}>
        <Field
          label="Admin token"
          type="password"
          autoComplete="current-password"
          autoFocus
          error={error}
          value={typed}
          onChange={setTyped}
        >
          <Button type="submit" variant="primary" disabled={busy}>
            Sign in
          </Button>
        </Field>
        <Switch label="Stay signed in on this device" checked={remember} onChange={setRemember} />
        <div className={`hint ${styles.help}`}>
          <p>To see the token, run this on the server:</p>
          <code>npx fairground admin-token</code>
          <p>Or, under Docker Compose:</p>
          <code>docker compose exec fairground fairground admin-token</code>
        </div>
      </Form>
      <Link to="/">Back to the hall</Link>
    </Message>
  );
}
