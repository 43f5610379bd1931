import { Loading, Message, onDemand, useStore } from '@fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { Outlet, useLocation } from 'react-router';
import { lastRefusal } from '../api/arcade-api.ts';
import { disconnect } from '../api/connection.ts';
import { identity, screenKey } from '../api/identity.ts';
import { refusedCode } from '../api/join-code.ts';
import { useServerInfo } from '../api/server-info.ts';
import { isRenewing } from '../api/session-cookie.ts';
import { isSignInPage, returnPath } from '../sign-in/return-path.ts';
import { Deferred } from '../ui/deferred.tsx';
import styles from './app.module.css';

const JoinCodePage = onDemand(() => import('./join-code-page.tsx'));
const SignInPage = onDemand(() => import('../sign-in/sign-in-page.tsx'));

/** The projector's link is for watching, and these pages have nothing to watch. */
const FOR_PLAYERS = /^\/(play|try|make)\b/i;

function useIsScreenKeyRefused(): boolean {
  const [refused, setRefused] = useState<string>();
  useEffect(
    () =>
      lastRefusal.subscribe(() => {
        const refusal = lastRefusal.get();
        if (refusal?.error.code === 'invalid_token') setRefused(refusal.token);
      }),
    [],
  );
  return useStore(screenKey) === refused;
}

function MembersOnly(): ReactNode {
  // A connection that was refused stays so, and the pages that follow need a new one.
  useEffect(() => disconnect, []);
  return (
    <main className={styles.main}>
      <Deferred>
        <SignInPage isGate />
      </Deferred>
    </main>
  );
}

/** Stands in for every page until the tab has what the arcade asks for: a join code, and then a login. */
export function Gate(): ReactNode {
  const { pathname, search, hash } = useLocation();
  const isSigningIn = isSignInPage(pathname);
  useEffect(() => {
    if (!isSigningIn) returnPath.set(pathname + search + hash);
  }, [isSigningIn, pathname, search, hash]);
  const membersOnly = useServerInfo()?.membersOnly;
  const hasLogin = useStore(identity)?.hasLogin;
  const isWatching = useStore(screenKey) !== '' && !FOR_PLAYERS.test(pathname);
  const isScreenKeyRefused = useIsScreenKeyRefused();
  const wantsCode = useStore(refusedCode) !== undefined;
  const isWaiting = useStore(isRenewing);

  if (isScreenKeyRefused)
    return (
      <main className={styles.main}>
        <Message sign="Off" title="This link has ended" text="Ask the host for the projector’s new link." />
      </main>
    );
  if (wantsCode)
    return (
      <Deferred>
        <JoinCodePage />
      </Deferred>
    );
  if (isWaiting) return <Loading />;
  return membersOnly && !hasLogin && !isWatching && !isSigningIn ? <MembersOnly /> : <Outlet />;
}
