import { cleanText, type Reply } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { HowToPlay } from '../../play/how-to-play.tsx';
import { useOpenRoom } from '../../play/use-open-room.ts';
import { signUp, usePlayer } from '../../player/identity.ts';
import { Switch } from '../../ui/field.tsx';
import type { Cabinet } from '../cabinet.ts';
import { Floor } from './floor.tsx';

/** The machine with no player. There is no room until option 1. */
export default function PlayPage({ cabinet }: { cabinet: Cabinet }): ReactNode {
  const player = usePlayer();
  const openRoom = useOpenRoom();
  const navigate = useNavigate();
  const [listed, setListed] = useState(true);

  async function newPlayer(name: string): Promise<Reply> {
    if (cleanText(name) !== player?.name) {
      const signedUp = await signUp(name);
      if (!signedUp.ok) return signedUp;
    }
    return openRoom((connection) =>
      connection.create('vending', {}, { visibility: listed ? 'public' : 'unlisted' }),
    );
  }

  async function exit(): Promise<Reply> {
    await navigate('/');
    return { ok: true };
  }

  const settings = <Switch label="List my game in the hall" checked={listed} onChange={setListed} />;
  return (
    <Floor
      controls={{ newPlayer, exit }}
      setUp={{ name: player?.name, settings }}
      board={<h2>Welcome to the {cabinet.title}</h2>}
    >
      <HowToPlay cabinet={cabinet} />
    </Floor>
  );
}
