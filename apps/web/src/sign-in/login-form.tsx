import { Button, ErrorText, Form, useRequest } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { ARCADE_URL } from '../api/address.ts';
import { withJoinCode } from '../api/join-code.ts';
import { useServerInfo } from '../api/server-info.ts';
import { signIn } from '../api/sign-in.ts';
import { PasswordField, StaySwitch, UsernameField } from './fields.tsx';
import { startOidc } from './oidc.ts';

interface LoginFormProps {
  initial?: { username: string; password: string };
  onDone: () => void;
}

export function LoginForm({ initial, onDone }: LoginFormProps): ReactNode {
  const info = useServerInfo();
  const [username, setUsername] = useState(initial?.username ?? '');
  const [password, setPassword] = useState(initial?.password ?? '');
  const [stays, setStays] = useState(false);
  const { run, busy, error } = useRequest();

  function leaveForProvider(): void {
    const home = new URL('sign-in', info?.publicUrl ?? ARCADE_URL);
    // The provider sends the browser back to the public address, so the sign-in has to start there.
    if (home.origin !== ARCADE_URL.origin) location.assign(withJoinCode(home));
    else void run(() => startOidc({ temporary: !stays, link: false }));
  }

  return (
    <Form
      className="stack"
      onSubmit={() => void run(() => signIn(username, password, stays)).then(({ ok }) => ok && onDone())}
    >
      <UsernameField autoFocus={!initial?.username} value={username} onChange={setUsername} />
      <PasswordField label="Password" name="password" value={password} onChange={setPassword} />
      <StaySwitch checked={stays} onChange={setStays} />
      <ErrorText>{error}</ErrorText>
      <div className="row">
        <Button type="submit" variant="primary" disabled={busy}>
          Sign in
        </Button>
        {info?.singleSignOn && (
          <Button disabled={busy} onClick={leaveForProvider}>
            Use single sign-on
          </Button>
        )}
      </div>
    </Form>
  );
}
