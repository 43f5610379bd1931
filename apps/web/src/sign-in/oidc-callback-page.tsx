import type { OidcSession, Reply } from '@fairground/protocol';
import { ButtonLink, describeError, Loading, Message, OneFieldForm } from '@fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { Navigate, useNavigate } from 'react-router';
import { identity } from '../api/identity.ts';
import { rename } from '../api/sign-in.ts';
import { finishOidc } from './oidc.ts';
import { returnPath } from './return-path.ts';

type Outcome = Reply<{ value: OidcSession }>;

/** The provider's code works once, and the page can be mounted more than once. */
let finishing: Promise<Outcome> | undefined;

export default function OidcCallbackPage(): ReactNode {
  const [outcome, setOutcome] = useState<Outcome>();
  const [hadAnswer] = useState(location.search !== '');
  const navigate = useNavigate();
  useEffect(() => {
    void (finishing ??= finishOidc(location.search)).then(setOutcome);
    history.replaceState(history.state, '', location.pathname);
  }, []);

  if (!outcome) return <Loading>Signing in</Loading>;
  // The page was reloaded after the sign-in had finished.
  if (!outcome.ok && !hadAnswer && identity.get()?.hasLogin)
    return <Navigate to={returnPath.get()} replace />;
  if (!outcome.ok)
    return (
      <Message title="Not signed in" text={describeError(outcome.error)}>
        <ButtonLink variant="primary" to="/sign-in">
          Back to signing in
        </ButtonLink>
      </Message>
    );
  if (!outcome.value.isNew) return <Navigate to={returnPath.get()} replace />;
  return (
    <Message
      title="Welcome"
      text="Choose the name that other players will see. It need not be your real one."
    >
      <OneFieldForm
        label="Your name"
        action="Go on"
        initial={outcome.value.player.name}
        autoFocus
        submit={rename}
        onDone={() => void navigate(returnPath.get(), { replace: true })}
      />
    </Message>
  );
}
