import { GameFrame, HostContext, Loading, ModePicker, useAppHost, type AppHost } from '@fairground/view';
import type { ReactNode } from 'react';
import { useLocation, useParams } from 'react-router';
import { connect } from '../api/connection.ts';
import { NotFound } from '../ui/not-found.tsx';
import { useMatchView } from './use-match-view.ts';

/** The play page of a game that was handed in. Its address ends in `#` and the submission's id, which only the admin has. */
export default function TryPage(): ReactNode {
  const gameView = useMatchView({ game: '', package: useParams().hash });
  const submission = useLocation().hash.slice(1);
  const host = useAppHost();
  if (gameView === undefined) return <Loading />;
  if (!gameView) return <NotFound />;
  const openRoom: AppHost['openRoom'] = async (_game, options) => {
    const reply = await connect().tryGame(submission, options);
    if (reply.ok) await host.navigate(`/rooms/${reply.room.id}`);
    return reply;
  };
  const modes = gameView.modes.filter(({ quickMatch }) => !quickMatch);
  return (
    <GameFrame gameView={gameView} subtitle="A trial. It is in no list, and counts for nothing.">
      <p className="hint">To take another seat yourself, open the room’s invite link in a private window.</p>
      <HostContext value={{ ...host, openRoom }}>
        <ModePicker gameView={gameView} modes={modes} unlisted />
      </HostContext>
    </GameFrame>
  );
}
