import { LIMITS, newLoginSchema, refuse, type Login, type Reply } from '@fairground/protocol';
import { Button, ErrorText, Form, toast, useRequest } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { api, updateSession } from '../api/identity.ts';
import { useServerInfo } from '../api/server-info.ts';
import { signIn } from '../api/sign-in.ts';
import { PasswordField, StaySwitch, UsernameField } from '../sign-in/fields.tsx';
import { startOidc } from '../sign-in/oidc.ts';

interface LoginSectionProps {
  /** Null for a guest. */
  login: Login | null;
  onChange: () => void;
}

function PasswordForm({ login, onChange }: LoginSectionProps): ReactNode {
  const hasPassword = !!login?.username;
  const [username, setUsername] = useState(login?.username ?? '');
  const [current, setCurrent] = useState('');
  const [password, setPassword] = useState('');
  const [stays, setStays] = useState(true);
  const { run, busy, error } = useRequest();

  async function save(): Promise<Reply> {
    const checked = newLoginSchema.safeParse({ username, password, currentPassword: current || undefined });
    if (!checked.success) return refuse('invalid_request', checked.error.issues[0]?.message);
    const reply = await api().setLogin(checked.data);
    if (!reply.ok) return reply;
    updateSession({ hasLogin: true });
    const moved = stays ? reply : await signIn(username, password, false);
    if (!moved.ok) return moved;
    toast(hasPassword ? 'Saved. Your other sessions have ended.' : 'Saved. You can now sign in anywhere.');
    onChange();
    return reply;
  }

  return (
    <Form className="stack" onSubmit={() => void run(save)}>
      <UsernameField hint="Other players do not see it." value={username} onChange={setUsername} />
      {hasPassword && <PasswordField label="Current password" value={current} onChange={setCurrent} />}
      <PasswordField
        label="New password"
        autoComplete="new-password"
        hint={`At least ${LIMITS.shortestPassword} characters.`}
        value={password}
        onChange={setPassword}
      />
      {!login && <StaySwitch checked={stays} onChange={setStays} />}
      <ErrorText>{error}</ErrorText>
      <div className="row">
        <Button type="submit" variant="primary" disabled={busy}>
          {hasPassword ? 'Change the login' : 'Add the login'}
        </Button>
      </div>
    </Form>
  );
}

function LinkForm({ hasPassword }: { hasPassword: boolean }): ReactNode {
  const [password, setPassword] = useState('');
  const { run, busy, error } = useRequest();
  return (
    <Form
      className="panel stack"
      onSubmit={() =>
        void run(() => startOidc({ link: true, temporary: false, password: password || undefined }))
      }
    >
      <h2>Single sign-on</h2>
      <p className="soft">Link your school or work account, and it signs you in as this player.</p>
      {hasPassword && <PasswordField label="Your password here" value={password} onChange={setPassword} />}
      <ErrorText>{error}</ErrorText>
      <div className="row">
        <Button type="submit" disabled={busy}>
          Link my account
        </Button>
      </div>
    </Form>
  );
}

function introduction(login: Login | null): string {
  if (!login)
    return 'You are a guest, known only to this browser. With a login you keep your scores and history, and can sign in anywhere.';
  if (!login.username)
    return 'You use single sign-on. You can add a password too, which the text clients need.';
  return `Changing it ends your other sessions.${login.singleSignOn ? ' Single sign-on is linked too.' : ''}`;
}

export function LoginSection({ login, onChange }: LoginSectionProps): ReactNode {
  const isOffered = useServerInfo()?.singleSignOn;
  return (
    <div className="stack">
      <section className="panel stack">
        <h2>{login ? 'Your login' : 'Add a login'}</h2>
        <p className="soft">{introduction(login)}</p>
        <PasswordForm login={login} onChange={onChange} />
      </section>
      {isOffered && !login?.singleSignOn && <LinkForm hasPassword={!!login?.username} />}
    </div>
  );
}
