import { counted, hasEnded, type Night, type Reply } from '@fairground/protocol';
import {
  BusyPage,
  Button,
  ButtonLink,
  ErrorText,
  isBusy,
  Loading,
  Message,
  OneFieldForm,
  Podium,
  SignInHint,
  useMedia,
  useRequest,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Navigate, useParams, useSearchParams } from 'react-router';
import { usePlayer } from '../api/identity.ts';
import { signUp } from '../api/sign-in.ts';
import { HostControls } from './host-controls.tsx';
import { NightPlayer } from './night-player.tsx';
import { NightRecord } from './night-record.tsx';
import { NightScreen } from './night-screen.tsx';
import styles from './night.module.css';
import { Progress } from './progress.tsx';
import { Standings } from './standings.tsx';
import { hasNextRound, nights, useNight } from './use-night.ts';

function EntryForm({ night }: { night: Night }): ReactNode {
  const player = usePlayer();
  const [isSwitching, setSwitching] = useState(false);
  const { run, busy, error } = useRequest();
  const enter = (): Promise<Reply> => nights().enter(night.id);
  if (player && !isSwitching) {
    return (
      <>
        <Button variant="primary" disabled={busy} onClick={() => void run(enter)}>
          Join as <bdi className="wrap-anywhere">{player.name}</bdi>
        </Button>
        <ErrorText>{error}</ErrorText>
        <Button variant="quiet" onClick={() => setSwitching(true)}>
          Somebody else?
        </Button>
      </>
    );
  }
  return (
    <OneFieldForm
      label="Your name"
      action="Join"
      hint={<SignInHint />}
      autoFocus
      submit={async (name) => {
        const signed = await signUp(name);
        return signed.ok ? enter() : signed;
      }}
    />
  );
}

/** For somebody who has not joined: the way in, or once the night is over, its results. */
function Visitor({ night, isHost }: { night: Night; isHost: boolean }): ReactNode {
  const isOver = hasEnded(night);
  const playerId = usePlayer()?.id;
  const isRemoved = night.removedIds.some((id) => id === playerId);
  return (
    <main className={`stack ${styles.visitor}`}>
      <title>{`${night.title} · Fairground`}</title>
      <h1 className="page-title">
        <bdi>{night.title}</bdi>
      </h1>
      <p className="soft">
        Hosted by <bdi>{night.organiser.name}</bdi>
        {night.group && (
          <>
            , for <bdi>{night.group.name}</bdi>
          </>
        )}{' '}
        · {night.status === 'cancelled' ? 'called off' : counted(night.entrants.length, 'player')}
        {!isOver && !isRemoved && night.round > 0 && hasNextRound(night) && ' · you can still join'}
      </p>
      {!isOver && (isRemoved ? <p role="status">The host has removed you.</p> : <EntryForm night={night} />)}
      {night.winners.length > 0 && (
        <div className={styles.smallPodium}>
          <Podium players={night.entrants} />
        </div>
      )}
      {isHost && (
        <div className="row centered">
          <HostControls night={night} />
        </div>
      )}
      <Progress night={night} isHost={isHost} />
      {night.round > 0 && <Standings night={night} top={Infinity} />}
      {isOver && <NightRecord night={night} />}
      <div className="row centered">
        <ButtonLink variant="quiet" icon="tv" to={`/nights/${night.id}?view=screen`}>
          Big screen
        </ButtonLink>
        <ButtonLink variant="quiet" to="/">
          To the hall
        </ButtonLink>
      </div>
    </main>
  );
}

/** `?view=screen` is the big screen and `?view=play` a player's page. A host who is not playing gets the first on a wide screen. */
export default function NightPage(): ReactNode {
  const { id = '' } = useParams();
  const { contest: night, error } = useNight(id.toLowerCase());
  const playerId = usePlayer()?.id;
  const view = useSearchParams()[0].get('view');
  const isWide = useMedia('(width >= 60rem)');
  if (!night) {
    if (!error) return <Loading>Finding the game night</Loading>;
    if (isBusy(error)) return <BusyPage />;
    return (
      <Message sign="Closed" title="Cannot show this game night" text={error.message}>
        <ButtonLink to="/go" variant="primary">
          Type a code
        </ButtonLink>
      </Message>
    );
  }
  const isHost = playerId === night.organiser.id;
  const entrant = night.entrants.find(
    (each) => each.playerId === playerId && (each.status === 'in' || hasEnded(night)),
  );
  // The choice goes in the address, so that the projector stays the big screen when its host joins from a phone.
  if (view === null && isHost && isWide && !entrant) return <Navigate to="?view=screen" replace />;
  if (view === 'screen') {
    const tools = (
      <>
        {isHost && <HostControls night={night} />}
        <ButtonLink variant="quiet" icon="player" to={`/nights/${night.id}?view=play`}>
          {hasEnded(night) ? 'Results' : 'Play here'}
        </ButtonLink>
      </>
    );
    return <NightScreen night={night} tools={tools} />;
  }
  return entrant ? (
    <NightPlayer {...{ night, entrant, isHost }} />
  ) : (
    <Visitor night={night} isHost={isHost} />
  );
}
