import { Message, useStore } from '@fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { identity } from '../api/identity.ts';
import { useArcadeName, useServerInfo } from '../api/server-info.ts';
import { loginIn } from './card-link.ts';
import { LoginForm } from './login-form.tsx';
import { returnPath } from './return-path.ts';
import styles from './sign-in.module.css';

/** A card's login is taken out of the address at once. It is only filled in, so that a link swaps no player unasked. */
function useCardLogin(): ReturnType<typeof loginIn> {
  const { hash, pathname } = useLocation();
  const navigate = useNavigate();
  const given = loginIn(hash);
  const [card, setCard] = useState(given);
  if (given.password && given.password !== card.password) setCard(given);
  useEffect(() => {
    if (given.password) void navigate(pathname, { replace: true });
  }, [given.password, navigate, pathname]);
  return card;
}

/** With `isGate`, it stands in for another page of a members-only arcade. */
export default function SignInPage({ isGate }: { isGate?: boolean }): ReactNode {
  const navigate = useNavigate();
  const card = useCardLogin();
  const name = useArcadeName();
  const membersOnly = useServerInfo()?.membersOnly;
  const own = useStore(identity);
  return (
    <Message
      sign={isGate ? 'Members' : undefined}
      title="Sign in"
      text={
        <>
          {membersOnly && (
            <>
              <bdi>{name}</bdi> is for its members.{' '}
            </>
          )}
          Use the login on your card, or the one that you chose.
        </>
      }
    >
      <div className={`panel stack ${styles.form}`}>
        <LoginForm
          key={card.password}
          initial={card}
          onDone={() => isGate || void navigate(returnPath.get(), { replace: true })}
        />
        {own && !own.hasLogin && (
          <p className="hint">
            Your guest player, <bdi>{own.player.name}</bdi>, stays in this browser.{' '}
            {membersOnly ? (
              'The host or your organiser can move its history to your login.'
            ) : (
              <>
                To keep playing as that player everywhere, <Link to="/account">add a login to it</Link>{' '}
                instead.
              </>
            )}
          </p>
        )}
        <p className="hint">
          Forgotten your password? Your organiser or the host can make you a new one. Signed in on another
          device? <Link to="/transfer">Use a transfer code</Link>
        </p>
      </div>
    </Message>
  );
}
