import type { Api } from '@fairground/client';
import { Fragment, type ReactNode } from 'react';
import { describeError } from '../common/errors.ts';
import { useAppHost } from '../common/host.ts';
import { save } from '../common/save.ts';
import { useRequest } from '../common/use-request.ts';
import { Button, ButtonLink } from '../ui/button.tsx';
import { ErrorText } from '../ui/field.tsx';
import { PlayerName } from '../ui/player-name.tsx';
import { toast } from '../ui/toast.tsx';
import { isForfeit, membersOf } from './seating.ts';
import { useRoomState, type Controls, type RoomState, type SnapshotSource } from './source.ts';

interface RematchProps {
  source: SnapshotSource;
  controls: Controls | undefined;
}

interface WinnerProps {
  state: RoomState;
  seat: number | undefined;
}

const LEAVERS_NAMED = 3;

function Leavers({ state: { seats } }: { state: RoomState }): ReactNode {
  const gone = seats.filter(({ left }) => left);
  if (gone.length > LEAVERS_NAMED) return `${gone.length} players left. `;
  return gone.map((each, index) => (
    <Fragment key={index}>
      <PlayerName seat={each} among={seats} />
      {index === gone.length - 1 ? ' left. ' : ' and '}
    </Fragment>
  ));
}

/** Who won. If a match of several ended because somebody left, and no forfeit explains it, also who that was. */
export function WinnerText({ state, seat }: WinnerProps): ReactNode {
  const wasCutShort = state.result?.reason === 'left' && state.minPlayers > 1 && !isDuelForfeit(state);
  return (
    <>
      {wasCutShort && <Leavers state={state} />}
      <Winner state={state} seat={seat} />
    </>
  );
}

function isDuelForfeit(state: RoomState): boolean {
  return state.seats.length === 2 && isForfeit(state);
}

function Winner({ state, seat }: WinnerProps): ReactNode {
  const { result, seats } = state;
  if (state.lobby) return 'You left the lobby.';
  if (!result) return 'You left the match.';
  const winner = result.winner === null || seats.length < 2 ? undefined : seats[result.winner];
  if (!winner) return 'The match is over.';
  const how = isDuelForfeit(state) ? ' by forfeit' : '';
  if (result.winner === seat)
    return how ? 'Your opponent has forfeited, so you win the match.' : 'You win the match!';
  return (
    <>
      <PlayerName seat={winner} among={seats} /> wins the match{how}.
    </>
  );
}

/** A link cannot carry the join code, or the token, which the record of a match played with spectating off needs. Nor can it say why it was refused. */
async function saveRecord(api: Api, matchId: string, download: string): Promise<void> {
  const reply = await api.match(matchId);
  if (!reply.ok) return toast(describeError(reply.error));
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
  const { api } = useAppHost();
  return (
    <ButtonLink
      reloadDocument
      to={`/api/v1/matches/${matchId}`}
      download={`match-${matchId}.json`}
      icon="download"
      onClick={(event) => {
        event.preventDefault();
        void saveRecord(api(), matchId, event.currentTarget.download);
      }}
    >
      Match record
    </ButtonLink>
  );
}

/** Whether this viewer may open a match's replay and record. One that was played in private is for its players alone. */
export function useCanReplay({ privateReplay, seats }: RoomState): boolean {
  const playerId = useAppHost().player?.id;
  return !privateReplay || seats.some((seat) => seat.playerId === playerId);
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

/** Asks for the next match, and shows who has. Nothing for a spectator. A contest has no rematches. */
export function RematchButton({ source, controls }: RematchProps): ReactNode {
  const state = useRoomState(source);
  const { run, busy, error } = useRequest();
  const own = controls && state.seats[controls.seat];
  if (state.tournament) return <TournamentLink id={state.tournament.id} />;
  if (!own || source.closed || state.night) return null;
  const members = membersOf(state);
  const ready = members.filter((member) => member.ready).length;
  const again = state.party ? 'Another round' : members.length > 1 ? 'Rematch' : 'Play again';
  const label = own.ready ? 'Waiting for the others' : again;
  return (
    <>
      <Button
        variant="primary"
        disabled={busy || own.ready}
        onClick={() => void run(() => controls.rematch())}
      >
        {label}
        {ready > 0 && ` (${ready} of ${members.length} ready)`}
      </Button>
      <ErrorText>{error}</ErrorText>
    </>
  );
}
