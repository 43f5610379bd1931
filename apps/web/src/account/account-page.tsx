import { ButtonLink, describeError, ErrorText, Loading, Message, useReply, useStore } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { api, identity, type TabSession } from '../api/identity.ts';
import { LoginSection } from './login-section.tsx';
import { OwnData } from './own-data.tsx';
import { Sessions } from './sessions.tsx';

function Sections({ session }: { session: TabSession }): ReactNode {
  const [changes, setChanges] = useState(0);
  const reply = useReply(`${session.token} ${changes}`, () => api().login());
  if (!reply) return <Loading />;
  if (!reply.ok) return <ErrorText>{describeError(reply.error)}</ErrorText>;
  const { login } = reply.value;
  return (
    <div className="columns">
      <LoginSection login={login} onChange={() => setChanges(changes + 1)} />
      <div className="stack">
        <Sessions />
        <OwnData player={session.player} hasPassword={!!login?.username} />
      </div>
    </div>
  );
}

export default function AccountPage(): ReactNode {
  const session = useStore(identity);
  if (!session)
    return (
      <Message title="Your account" text="Sign in to see it.">
        <ButtonLink variant="primary" to="/sign-in">
          Use your login
        </ButtonLink>
      </Message>
    );
  return (
    <div className="stack">
      <title>Your account · Fairground</title>
      <h1 className="page-title">Your account</h1>
      <Sections key={session.player.id} session={session} />
    </div>
  );
}
