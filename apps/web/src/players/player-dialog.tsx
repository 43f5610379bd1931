import type { Reply, Transfer } from '@fairground/protocol';
import {
  Button,
  ButtonLink,
  Confirm,
  Dialog,
  ErrorText,
  OneFieldForm,
  useRequest,
  useStore,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api, earlierPlayers, rename, signOut, signUp, switchTo, usePlayer } from '../api/identity.ts';
import { ShareLink } from '../share/share-link.tsx';
import styles from './player-dialog.module.css';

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

function EarlierPlayers({ onDone }: { onDone: () => void }): ReactNode {
  const earlier = useStore(earlierPlayers);
  if (earlier.length === 0) return null;
  return (
    <div className="row" role="group" aria-label="Earlier players in this tab">
      {earlier.map((each) => (
        <Button
          key={each.player.id}
          icon="player"
          onClick={() => {
            switchTo(each);
            onDone();
          }}
        >
          Play as <bdi>{each.player.name}</bdi>
        </Button>
      ))}
    </div>
  );
}

export default function PlayerDialog({ onClose }: { onClose: () => void }): ReactNode {
  const player = usePlayer();
  const [transfer, setTransfer] = useState<Transfer>();
  const [isSigningOut, setSigningOut] = useState(false);
  const { run, busy, error } = useRequest();
  const askForCode = async (): Promise<void> => {
    const reply = await run(() => api().createTransfer());
    if (reply.ok) setTransfer(reply.value);
  };

  if (!player) {
    return (
      <Dialog title="Sign in" onClose={onClose}>
        <OneFieldForm label="Your name" action="Sign in" submit={signUp} onDone={onClose} />
        <EarlierPlayers onDone={onClose} />
        <p className="soft">
          A name is all it takes. Already a player on another device?{' '}
          <Link to="/transfer" onClick={onClose}>
            Use a transfer code
          </Link>
        </p>
      </Dialog>
    );
  }
  if (isSigningOut) {
    const send = (): Promise<Reply> => {
      void signOut();
      onClose();
      return Promise.resolve({ ok: true });
    };
    return (
      <Confirm
        question="Sign out?"
        warning={
          <>
            There is no password. Unless another device is signed in as <bdi>{player.name}</bdi>, nobody can
            play as this player again.
          </>
        }
        answer="Sign out"
        send={send}
        onClose={() => setSigningOut(false)}
      />
    );
  }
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
      <OneFieldForm
        label="Somebody else in this tab"
        hint={
          <>
            Other tabs stay signed in as <bdi>{player.name}</bdi>.
          </>
        }
        action="Switch"
        variant="plain"
        submit={signUp}
        onDone={onClose}
      />
      <EarlierPlayers onDone={onClose} />
      <div className="row">
        <ButtonLink to={`/players/${player.id}`} icon="player" onClick={onClose}>
          Bests and matches
        </ButtonLink>
        <ButtonLink to={`/leaderboards?around=${player.id}`} icon="trophy" onClick={onClose}>
          High scores
        </ButtonLink>
      </div>
      <hr className={styles.rule} />
      <p className="soft">
        There is no password. To keep this player, move it to another device before you sign out.
      </p>
      <div className="row">
        <Button disabled={busy} onClick={() => void askForCode()}>
          Play on another device
        </Button>
        <Button onClick={() => setSigningOut(true)}>Sign out</Button>
      </div>
      <ErrorText>{error}</ErrorText>
    </Dialog>
  );
}
