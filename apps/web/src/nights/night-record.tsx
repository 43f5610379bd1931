import type { Night, NightRound } from '@fairground/protocol';
import { Button, describeError, toast } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, usePlayer } from '../api/identity.ts';
import { download } from '../ui/download.ts';
import { titleOfRound } from './use-night.ts';

function replayOf(
  { matches }: NightRound,
  playerId: string | undefined,
): NightRound['matches'][number] | undefined {
  return matches.find(({ players, replayable }) => replayable && players.some((id) => id === playerId));
}

/** Each round's replay, of the viewer's own match or else the winner's, and the results for a spreadsheet. */
export function NightRecord({ night }: { night: Night }): ReactNode {
  const ownId = usePlayer()?.id;
  const save = async (): Promise<void> => {
    const reply = await download(api(), `nights/${night.id}/standings.csv`);
    if (!reply.ok) toast(describeError(reply.error));
  };
  return (
    <>
      <ul className="stack" aria-label="Replays">
        {night.rounds.map((round) => {
          const match = replayOf(round, ownId) ?? replayOf(round, round.results[0]?.playerId);
          return (
            match && (
              <li key={round.number}>
                <Link to={`/replays/${match.matchId}`}>Replay: {titleOfRound(round)}</Link>
              </li>
            )
          );
        })}
      </ul>
      <div className="row centered">
        <Button icon="download" onClick={() => void save()}>
          CSV of standings
        </Button>
      </div>
    </>
  );
}
