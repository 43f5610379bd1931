import type { Night } from '@fairground/protocol';
import { Button, describeError, toast } from '@fairground/view';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../api/identity.ts';
import { download } from '../ui/download.ts';
import { titleOfRound } from './use-night.ts';

/** The rounds' replays, and the results for a spreadsheet. */
export function NightRecord({ night }: { night: Night }): ReactNode {
  const save = async (): Promise<void> => {
    const reply = await download(api(), `nights/${night.id}/standings.csv`);
    if (!reply.ok) toast(describeError(reply.error));
  };
  return (
    <>
      <ul className="stack" aria-label="Replays">
        {night.rounds.map((round) => {
          const best = round.results[0]?.playerId ?? '';
          const match = round.matches.find(({ players, replayable }) => replayable && players.includes(best));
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
