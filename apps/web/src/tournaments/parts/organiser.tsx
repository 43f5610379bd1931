import { hasEnded, type Entrant, type Tournament, type TournamentCommand } from '@fairground/protocol';
import { Button, ConfirmButton, describeError, toast, useRequest } from '@fairground/view';
import type { ReactNode } from 'react';
import { usePlayer } from '../../api/identity.ts';
import { tournaments } from './use-tournament.ts';
import { countEntrants } from '../../contests/wording.ts';

/** Whether this tab's player runs the tournament, and there is still something to run. */
export function useIsInCharge(tournament: Tournament): boolean {
  return usePlayer()?.id === tournament.organiser.id && !hasEnded(tournament);
}

export function lacksEntrants({ format, entrantCount }: Tournament): boolean {
  return entrantCount < (format === 'score-attack' ? 1 : 2);
}

/** The organiser's buttons for moving the tournament along, as it stands. */
export function Commands({ tournament }: { tournament: Tournament }): ReactNode {
  const { id, status, betweenRounds, rounds, round } = tournament;
  const { run, busy } = useRequest();
  const order = (command: TournamentCommand) => (): void =>
    void run(() => tournaments().command(id, command)).then(
      (reply) => reply.ok || toast(describeError(reply.error)),
    );
  if (status === 'open') {
    return (
      <ConfirmButton
        variant="primary"
        icon="play"
        disabled={lacksEntrants(tournament)}
        question={`Start with ${countEntrants(tournament)}?`}
        warning="Nobody can enter once it has started."
        answer="Start now"
        send={() => tournaments().command(id, 'start')}
      >
        Start
      </ConfirmButton>
    );
  }
  const isPaused = status === 'paused';
  const isWaiting = rounds[round - 1]?.pairings.some((pairing) => pairing.status === 'waiting');
  return (
    <>
      <Button
        variant={isPaused ? 'primary' : 'plain'}
        icon={isPaused ? 'play' : 'pause'}
        onClick={order(isPaused ? 'resume' : 'pause')}
      >
        {isPaused ? 'Resume' : 'Pause'}
      </Button>
      {!isPaused && betweenRounds && (
        <Button variant="primary" icon="arrow" disabled={busy} onClick={order('next')}>
          Next round
        </Button>
      )}
      {!isPaused && isWaiting && (
        <ConfirmButton
          variant="plain"
          question="Stop waiting?"
          warning="Whoever is missing from a match in this round forfeits it now."
          answer="Forfeit the missing"
          send={() => tournaments().command(id, 'hurry')}
        >
          Stop waiting
        </ConfirmButton>
      )}
    </>
  );
}

export function CancelButton({ tournament }: { tournament: Tournament }): ReactNode {
  return (
    <ConfirmButton
      question="Call the tournament off?"
      warning="Its matches stop, nobody wins, and it cannot be started again."
      answer="Call it off"
      send={() => tournaments().command(tournament.id, 'cancel')}
    >
      Call off
    </ConfirmButton>
  );
}

export function RemoveButton({
  tournament,
  entrant,
}: {
  tournament: Tournament;
  entrant: Entrant;
}): ReactNode {
  return (
    <ConfirmButton
      icon="close"
      iconOnly="always"
      question="Remove this entrant?"
      warning={
        <>
          <bdi>{entrant.name}</bdi>{' '}
          {tournament.status !== 'open' && 'forfeits every match that is left, and '}
          cannot enter again.
        </>
      }
      answer="Remove"
      send={() => tournaments().remove(tournament.id, entrant.playerId)}
    >
      Remove <bdi>{entrant.name}</bdi>
    </ConfirmButton>
  );
}
