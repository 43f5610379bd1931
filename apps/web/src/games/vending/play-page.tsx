import type { Reply } from '@fairground/protocol';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { HowToPlay } from '../../play/how-to-play.tsx';
import { ListingSwitch } from '../../play/listing.tsx';
import { useOpenRoom } from '../../play/use-open-room.ts';
import { switchTo, usePlayer } from '../../player/identity.ts';
import type { Cabinet } from '../cabinet.ts';
import { Floor } from './floor.tsx';
import { playerNamed } from './new-player.ts';

/** The machine with no player. There is no room until option 1. */
export default function PlayPage({ cabinet }: { cabinet: Cabinet }): ReactNode {
  const player = usePlayer();
  const openRoom = useOpenRoom();
  const navigate = useNavigate();

  async function newPlayer(name: string): Promise<Reply> {
    const named = await playerNamed(name);
    if (!named.ok) return named;
    switchTo(named.value);
    return openRoom((connection, settings) => connection.create('vending', {}, settings));
  }

  async function exit(): Promise<Reply> {
    await navigate('/');
    return { ok: true };
  }

  return (
    <Floor
      controls={{ newPlayer, exit }}
      setUp={{ name: player?.name, settings: <ListingSwitch /> }}
      board={<h2>Welcome to the {cabinet.title}</h2>}
    >
      <HowToPlay cabinet={cabinet} />
    </Floor>
  );
}
