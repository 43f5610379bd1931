import {
  hasEnded,
  LIMITS,
  type Night,
  type NightCommand,
  type Reply,
  type Transfer,
} from '@fairground/protocol';
import {
  Button,
  ConfirmButton,
  describeError,
  Dialog,
  ErrorText,
  PartyName,
  toast,
  useRequest,
} from '@fairground/view';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { api } from '../api/identity.ts';
import { ShareLink } from '../share/share-link.tsx';
import styles from './night.module.css';
import { ignoreSecondTap } from './second-tap.ts';
import { nights, titleOfRound } from './use-night.ts';

interface HostProps {
  night: Night;
}

/** It is shown only on request, since the room can see the big screen. */
function PhoneLink({ night }: HostProps): ReactNode {
  const [transfer, setTransfer] = useState<Transfer>();
  const { run, busy, error } = useRequest();
  if (transfer)
    return <ShareLink label="Sign-in link" path={`transfer?night=${night.id}#${transfer.code}`} />;
  return (
    <>
      <p className="hint">
        This shows a QR code that works once. Whoever scans it first becomes you, so cover the projector.
      </p>
      <Button
        icon="qr"
        disabled={busy}
        onClick={() =>
          void run(() => api().createTransfer()).then((reply) => reply.ok && setTransfer(reply.value))
        }
      >
        Host from my phone
      </Button>
      <ErrorText>{error}</ErrorText>
    </>
  );
}

function HostDialog({ night, onClose }: HostProps & { onClose: () => void }): ReactNode {
  const { id, status, betweenRounds, rounds, round, entrants } = night;
  const send = (command: NightCommand) => async (): Promise<Reply> => {
    const reply = await nights().command(id, command);
    if (reply.ok) onClose();
    return reply;
  };
  const isOpen = status === 'open';
  const toSkip = rounds[betweenRounds ? round : round - 1];
  return (
    <Dialog title="Run the night" onClose={onClose}>
      <div className="row">
        {toSkip && (
          <ConfirmButton
            variant="plain"
            question={`Skip ${titleOfRound(toSkip)}?`}
            warning="Nobody gets points for it."
            answer="Skip it"
            send={send('skip')}
          >
            {betweenRounds ? 'Skip the next round' : 'Skip this round'}
          </ConfirmButton>
        )}
        {!isOpen && !betweenRounds && (
          <ConfirmButton
            variant="plain"
            question="End this round now?"
            warning="The scores count as they stand."
            answer="End it"
            send={send('hurry')}
          >
            End this round
          </ConfirmButton>
        )}
        <ConfirmButton
          variant="plain"
          question={isOpen ? 'Call the night off?' : 'Go to the final podium?'}
          warning={isOpen ? 'It cannot be opened again.' : 'The rounds that are not over are dropped.'}
          answer={isOpen ? 'Call it off' : 'Finish now'}
          send={send(isOpen ? 'cancel' : 'finish')}
        >
          {isOpen ? 'Call off' : 'Finish the night'}
        </ConfirmButton>
      </div>
      <ul className={styles.players} aria-label="Players">
        {entrants.map((entrant) => (
          <li key={entrant.playerId}>
            <PartyName seat={entrant} among={entrants} />
            <ConfirmButton
              aria-label={`Remove ${entrant.name}`}
              question="Remove this player?"
              warning={
                <>
                  <PartyName seat={entrant} among={entrants} /> loses their points, and cannot enter again.
                </>
              }
              answer="Remove"
              send={() => nights().remove(id, entrant.playerId)}
            >
              Remove
            </ConfirmButton>
          </li>
        ))}
      </ul>
      <PhoneLink night={night} />
    </Dialog>
  );
}

/** The host's buttons, on the big screen and on their phone. With `isBrief`, only those that a round may need. */
export function HostControls({ night, isBrief = false }: HostProps & { isBrief?: boolean }): ReactNode {
  const { id, status, betweenRounds, rounds, round, entrantCount, endedAt } = night;
  const { run, busy } = useRequest();
  const [isOpen, setOpen] = useState(false);
  const [now] = useState(Date.now);
  const order =
    (command: NightCommand, done?: string) =>
    (tap: MouseEvent): void => {
      ignoreSecondTap(tap);
      void run(() => nights().command(id, command)).then((reply) =>
        reply.ok ? done && toast(done) : toast(describeError(reply.error)),
      );
    };
  if (hasEnded(night)) {
    const isJustOver = status === 'finished' && now - Date.parse(endedAt ?? '') < LIMITS.reopenNightMs;
    return (
      isJustOver && (
        <Button variant="primary" icon="restart" disabled={busy} onClick={order('repeat')}>
          One more round
        </Button>
      )
    );
  }
  const isPaused = status === 'paused';
  return (
    <>
      {status === 'open' ? (
        <Button variant="primary" icon="play" disabled={busy || entrantCount === 0} onClick={order('start')}>
          Start
        </Button>
      ) : (
        <Button
          variant={isPaused ? 'primary' : 'plain'}
          icon={isPaused ? 'play' : 'pause'}
          iconOnly={isBrief ? 'always' : undefined}
          onClick={order(isPaused ? 'resume' : 'pause')}
        >
          {isPaused ? 'Resume' : 'Pause'}
        </Button>
      )}
      {betweenRounds && (
        <Button variant={isPaused ? 'plain' : 'primary'} icon="arrow" disabled={busy} onClick={order('next')}>
          {rounds[round] ? 'Next round' : 'To the podium'}
        </Button>
      )}
      {status !== 'open' && !isBrief && (
        <Button icon="restart" disabled={busy} onClick={order('repeat', 'That round will be played again.')}>
          Repeat
        </Button>
      )}
      <Button icon="menu" iconOnly={isBrief ? 'always' : undefined} onClick={() => setOpen(true)}>
        More
      </Button>
      {isOpen && <HostDialog night={night} onClose={() => setOpen(false)} />}
    </>
  );
}
