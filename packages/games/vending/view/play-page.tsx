import type { Reply } from 'fairground/game';
import { HowToPlay, ListingSwitch, useHost, type PlayPageProps } from 'fairground/view';
import type { ReactNode } from 'react';
import { MachineMenu } from './menu.tsx';

/** The machine with no player. There is no room until option 1. */
export default function PlayPage({ gameView }: PlayPageProps): ReactNode {
  const { player, playerNamed, openRoom, navigate } = useHost();

  async function newPlayer(name: string): Promise<Reply> {
    const named = await playerNamed(name);
    if (!named.ok) return named;
    named.become();
    return openRoom(gameView.id);
  }

  async function exit(): Promise<Reply> {
    await navigate('/');
    return { ok: true };
  }

  return (
    <MachineMenu
      actions={{ newPlayer, exit }}
      setUp={{ name: player?.name, settings: <ListingSwitch /> }}
      board={<h2>Welcome to the {gameView.title}</h2>}
    >
      <HowToPlay gameView={gameView} />
    </MachineMenu>
  );
}
