import type { Transfer } from '@fairground/protocol';
import {
  Button,
  ButtonLink,
  Dialog,
  ErrorText,
  OneFieldForm,
  useReply,
  useRequest,
  useStore,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { api, earlierGuests, identity, type TabSession } from '../api/identity.ts';
import { useServerInfo } from '../api/server-info.ts';
import { playAs, rename, signUp } from '../api/sign-in.ts';
import { signOut } from '../api/sign-out.ts';
import { ShareLink } from '../share/share-link.tsx';
import styles from './player-dialog.module.css';

/** The rest come back when their names are typed. */
const GUESTS_SHOWN = 6;

function TransferCode({ transfer }: { transfer: Transfer }): ReactNode {
  const until = new Date(transfer.expiresAt).toLocaleTimeString([], { timeStyle: 'short' });
  return (
    <>
      <p>On the other device, open this link, or choose Sign in and type the code.</p>
      <output className={styles.code} aria-label="Transfer code" translate="no">
        {transfer.code}
      </output>
      <ShareLink label="Sign-in link" path={`transfer#${transfer.code}`} />
      <p className="soft">It works once, until {until}. Whoever uses it can play as you.</p>
    </>
  );
}

function EarlierGuests({ onDone }: { onDone: () => void }): ReactNode {
  const ownId = useStore(identity)?.player.id;
  const earlier = useStore(earlierGuests).filter(({ player }) => player.id !== ownId);
  if (earlier.length === 0) return null;
  return (
    <div className="row" role="group" aria-label="Earlier guests in this browser">
      {earlier.slice(0, GUESTS_SHOWN).map((each) => (
        <Button
          key={each.player.id}
          icon="player"
          onClick={() => {
            playAs(each);
            onDone();
          }}
        >
          Play as <bdi>{each.player.name}</bdi>
        </Button>
      ))}
    </div>
  );
}

function SignInDialog({ onClose }: { onClose: () => void }): ReactNode {
  const membersOnly = useServerInfo()?.membersOnly;
  return (
    <Dialog title="Sign in" onClose={onClose}>
      {!membersOnly && (
        <>
          <OneFieldForm
            label="Your name"
            hint="A name is all it takes."
            action="Play as a guest"
            submit={signUp}
            onDone={onClose}
          />
          <EarlierGuests onDone={onClose} />
          <hr className={styles.rule} />
        </>
      )}
      <div className="row">
        <ButtonLink to="/sign-in" onClick={onClose}>
          Use your login
        </ButtonLink>
        <ButtonLink to="/transfer" variant="quiet" onClick={onClose}>
          Use a transfer code
        </ButtonLink>
      </div>
    </Dialog>
  );
}

interface GuestWarningProps {
  name: string;
  onSignOut: () => void;
  onBack: () => void;
  onClose: () => void;
}

function GuestWarning({ name, onSignOut, onBack, onClose }: GuestWarningProps): ReactNode {
  return (
    <Dialog title="Lose this player?" onClose={onBack}>
      <p>
        There is no password. Unless another device is signed in as <bdi>{name}</bdi>, nobody can play as this
        player again.
      </p>
      <div className="row">
        <ButtonLink variant="primary" to="/account" onClick={onClose}>
          Add a login first
        </ButtonLink>
        <Button onClick={onSignOut}>Sign out</Button>
        <Button variant="quiet" onClick={onBack}>
          Go back
        </Button>
      </div>
    </Dialog>
  );
}

function OwnDialog({ session, onClose }: { session: TabSession; onClose: () => void }): ReactNode {
  const { player, hasLogin } = session;
  const navigate = useNavigate();
  const membersOnly = useServerInfo()?.membersOnly;
  const own = useReply(hasLogin ? player.id : undefined, () => api().login());
  const [transfer, setTransfer] = useState<Transfer>();
  const [isWarning, setWarning] = useState(false);
  const { run, busy, error } = useRequest();
  const askForCode = async (): Promise<void> => {
    const reply = await run(() => api().createTransfer());
    if (reply.ok) setTransfer(reply.value);
  };
  const leave = (): void => {
    onClose();
    signOut();
    // The page may be one that the next person should not find.
    void navigate('/', { replace: true });
  };

  if (isWarning)
    return (
      <GuestWarning name={player.name} onSignOut={leave} onBack={() => setWarning(false)} onClose={onClose} />
    );
  if (transfer) {
    return (
      <Dialog title="Another device" onClose={onClose}>
        <TransferCode transfer={transfer} />
      </Dialog>
    );
  }
  return (
    <Dialog title="Your player" onClose={onClose}>
      <OneFieldForm
        label="Your name"
        action="Rename"
        initial={player.name}
        submit={rename}
        onDone={onClose}
      />
      <div className="row">
        <ButtonLink to={`/players/${player.id}`} icon="player" onClick={onClose}>
          Bests and matches
        </ButtonLink>
        <ButtonLink to={`/leaderboards?around=${player.id}`} icon="trophy" onClick={onClose}>
          High scores
        </ButtonLink>
        <ButtonLink to="/account" onClick={onClose}>
          {hasLogin ? 'Account' : 'Add a login'}
        </ButtonLink>
        {own?.ok && own.value.login?.organiser && (
          <ButtonLink to="/groups" onClick={onClose}>
            Your groups
          </ButtonLink>
        )}
      </div>
      <hr className={styles.rule} />
      {!membersOnly && (
        <>
          <OneFieldForm
            label="Somebody else in this tab"
            hint={
              <>
                Other open tabs stay signed in as <bdi>{player.name}</bdi>.
              </>
            }
            action="Switch"
            variant="plain"
            submit={signUp}
            onDone={onClose}
          />
          <EarlierGuests onDone={onClose} />
        </>
      )}
      <p className="hint">
        <Link to="/sign-in" onClick={onClose}>
          Use {hasLogin ? 'another' : 'a'} login in this tab
        </Link>
      </p>
      <div className="row">
        <Button disabled={busy} onClick={() => void askForCode()}>
          Play on another device
        </Button>
        <Button onClick={hasLogin ? leave : () => setWarning(true)}>Sign out</Button>
      </div>
      <ErrorText>{error}</ErrorText>
    </Dialog>
  );
}

export default function PlayerDialog({ onClose }: { onClose: () => void }): ReactNode {
  const session = useStore(identity);
  return session ? <OwnDialog session={session} onClose={onClose} /> : <SignInDialog onClose={onClose} />;
}
