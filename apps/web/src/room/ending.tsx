import type { Room } from '@fairground/client';
import type { EndReason } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { joinCode } from '../arcade/join-code.ts';
import { api, identity } from '../player/identity.ts';
import { PlayerName } from '../player/player-name.tsx';
import { useCanReplay } from '../replay/use-can-replay.ts';
import { Button, ButtonLink } from '../ui/button.tsx';
import { ErrorText } from '../ui/field.tsx';
import { Banner } from '../ui/message.tsx';
import { save } from '../ui/save.ts';
import { toast } from '../ui/toast.tsx';
import { useRequest } from '../ui/use-request.ts';
import { isForfeit } from './forfeit.ts';
import { RatingChanges } from './rating-changes.tsx';
import { membersOf } from './seating.ts';
import { useRoomState, type RoomState } from './use-snapshot.ts';

interface EndingProps {
  room: Room;
  seat: number | undefined;
}

const REASONS: Partial<Record<EndReason, string>> = {
  limit: 'It reached the longest that a match can be.',
  cancelled: 'An organiser or the admin called it off.',
  time: 'Time is up.',
  idle: 'Nobody played for a long time.',
  error: 'An error on the server ended it.',
};

/** Who won, in a sentence. */
export function Verdict({ state, seat }: { state: RoomState; seat: number | undefined }): ReactNode {
  const { result, seats } = state;
  if (state.lobby) return 'You left the lobby.';
  if (!result) return 'You left the match.';
  const winner = result.winner === null || seats.length < 2 ? undefined : seats[result.winner];
  if (!winner) return 'The match is over.';
  const how = isForfeit(state) ? ' by forfeit' : '';
  if (result.winner === seat)
    return how ? 'Your opponent has forfeited, so you win the match.' : 'You win the match!';
  return (
    <>
      <PlayerName seat={winner} among={seats} /> wins the match{how}.
    </>
  );
}

/** A link cannot carry the join code, or the token, which the record of a match played with spectating off needs. */
async function saveRecord(matchId: string, download: string): Promise<void> {
  const reply = await api().match(matchId);
  if (!reply.ok) return toast(reply.error.message);
  save(new Blob([JSON.stringify(reply.value)], { type: 'application/json' }), download);
}

/** Nothing inside a replay, whose snapshots belong to no room. */
export function ReplayLink({ of }: { of: Pick<RoomState, 'matchId' | 'roomId'> }): ReactNode {
  if (!of.roomId) return null;
  return (
    <ButtonLink to={`/replays/${of.matchId}`} icon="play">
      Watch the replay
    </ButtonLink>
  );
}

/** Downloads a finished match's record, which `fairground verify` can check. */
export function RecordLink({ matchId }: { matchId: string }): ReactNode {
  return (
    <ButtonLink
      reloadDocument
      to={`/api/v1/matches/${matchId}`}
      download={`match-${matchId}.json`}
      icon="download"
      onClick={(event) => {
        if (!identity.get() && !joinCode.get()) return;
        event.preventDefault();
        void saveRecord(matchId, event.currentTarget.download);
      }}
    >
      Match record
    </ButtonLink>
  );
}

/** A finished match's replay and record, for a viewer who may open them. */
export function MatchLinks({ state }: { state: RoomState }): ReactNode {
  if (!useCanReplay(state)) return null;
  return (
    <>
      <ReplayLink of={state} />
      <RecordLink matchId={state.matchId} />
    </>
  );
}

export function TournamentLink({ id }: { id: string }): ReactNode {
  return (
    <ButtonLink to={`/tournaments/${id}`} variant="primary" icon="trophy">
      To the tournament
    </ButtonLink>
  );
}

/** Asks for the next match, and shows who has. Nothing for a spectator. A tournament has no rematches. */
export function RematchButton({ room, seat }: EndingProps): ReactNode {
  const state = useRoomState(room);
  const { run, busy, error } = useRequest();
  const own = seat === undefined ? undefined : state.seats[seat];
  if (state.tournament) return <TournamentLink id={state.tournament.id} />;
  if (!own || room.closed) return null;
  const members = membersOf(state);
  const ready = members.filter((member) => member.ready).length;
  const label = own.ready ? 'Waiting for the others' : members.length > 1 ? 'Rematch' : 'Play again';
  return (
    <>
      <Button variant="primary" disabled={busy || own.ready} onClick={() => void run(() => room.rematch())}>
        {label}
        {ready > 0 && ` (${ready} of ${members.length} ready)`}
      </Button>
      <ErrorText>{error}</ErrorText>
    </>
  );
}

export function MatchEnding({ room, seat }: EndingProps): ReactNode {
  const state = useRoomState(room);
  return (
    <Banner
      text={
        <>
          <Verdict state={state} seat={seat} /> {state.result && REASONS[state.result.reason]}
          <RatingChanges state={state} />
        </>
      }
    >
      <RematchButton room={room} seat={seat} />
      <MatchLinks state={state} />
    </Banner>
  );
}
