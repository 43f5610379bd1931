import { hasEnded, readyMatchOf, type Entrant, type Reply, type Tournament } from '@fairground/protocol';
import {
  Banner,
  Button,
  ButtonLink,
  ConfirmButton,
  ErrorText,
  OneFieldForm,
  useRequest,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { usePlayer } from '../api/identity.ts';
import { useServerInfo } from '../api/server-info.ts';
import { signUp } from '../api/sign-in.ts';
import { useWakeLock } from '../ui/use-wake-lock.ts';
import { tournaments } from './parts/use-tournament.ts';
import { describePlace } from './parts/wording.ts';
import styles from './tournament-page.module.css';

function OwnStatus({ tournament, entrant }: { tournament: Tournament; entrant: Entrant }): ReactNode {
  const { id, status } = tournament;
  const { run, busy, error } = useRequest();
  // A phone that dozes off between rounds would forfeit.
  useWakeLock();
  const ready = readyMatchOf(tournament, entrant.playerId);
  const withdraw = (): Promise<Reply> => tournaments().withdraw(id);
  const text = describePlace(tournament, entrant);
  if (entrant.status !== 'in' || hasEnded(tournament)) return <Banner text={text} />;
  return (
    <Banner text={text}>
      {ready && (
        <ButtonLink to={`/rooms/${ready.roomId}`} variant="primary">
          Go to my match
        </ButtonLink>
      )}
      {entrant.absent && !ready && (
        <Button variant="primary" disabled={busy} onClick={() => void run(() => tournaments().enter(id))}>
          I am back
        </Button>
      )}
      {status === 'open' ? (
        <Button variant="quiet" disabled={busy} onClick={() => void run(withdraw)}>
          Withdraw
        </Button>
      ) : (
        <ConfirmButton
          question="Withdraw for good?"
          warning="You forfeit every match that is left, and cannot come back."
          answer="Withdraw"
          send={withdraw}
        >
          Withdraw
        </ConfirmButton>
      )}
      <ErrorText>{error}</ErrorText>
    </Banner>
  );
}

function EntryForm({ tournament, isQuiet }: { tournament: Tournament; isQuiet: boolean }): ReactNode {
  const player = usePlayer();
  const membersOnly = useServerInfo()?.membersOnly;
  const [switching, setSwitching] = useState(false);
  const { run, busy, error } = useRequest();
  const enter = (): Promise<Reply> => run(() => tournaments().enter(tournament.id));
  const enterAs = async (name: string): Promise<Reply> => {
    const signed = await signUp(name);
    if (!signed.ok) return signed;
    setSwitching(false);
    return enter();
  };
  if (membersOnly && (!player || switching)) {
    return (
      <Banner text="Entries are open to members.">
        <ButtonLink to="/sign-in" variant="primary">
          Sign in
        </ButtonLink>
      </Banner>
    );
  }
  if (!player || switching) {
    return (
      <div className={styles.entryForm}>
        <OneFieldForm
          label="Your name"
          action="Enter"
          hint="Other players and spectators will see it."
          submit={enterAs}
        />
      </div>
    );
  }
  return (
    <Banner text={isQuiet ? 'You can play too.' : 'Entries are open.'}>
      <Button variant={isQuiet ? 'plain' : 'primary'} disabled={busy} onClick={() => void enter()}>
        Enter as <bdi className="wrap-anywhere">{player.name}</bdi>
      </Button>
      {!isQuiet && (
        <Button variant="quiet" onClick={() => setSwitching(true)}>
          Somebody else?
        </Button>
      )}
      <ErrorText>{error}</ErrorText>
    </Banner>
  );
}

/** The form to enter, or an entrant's own status. */
export function Entry({ tournament }: { tournament: Tournament }): ReactNode {
  const playerId = usePlayer()?.id;
  const entrant = tournament.entrants.find((each) => each.playerId === playerId);
  if (entrant) return <OwnStatus tournament={tournament} entrant={entrant} />;
  if (tournament.status !== 'open') return null;
  if (playerId && tournament.removedIds?.includes(playerId))
    return <Banner text="The organiser has removed you." />;
  const isOrganiser = playerId === tournament.organiser.id;
  if (tournament.players === 'people') return <EntryForm tournament={tournament} isQuiet={isOrganiser} />;
  return (
    <Banner text="This one is for bots. Yours runs on your own computer, and enters with one command.">
      <ButtonLink to={`/bots?tournament=${tournament.id}`} variant={isOrganiser ? 'plain' : 'primary'}>
        Enter a bot
      </ButtonLink>
    </Banner>
  );
}
