import { DISK_MODES, MAX_DISK_SHIPS, type DisksOptions } from '@fairground/games/disks/spec.ts';
import { useState, type ReactNode } from 'react';
import { ModePicker, type Mode } from '../../play/mode-picker.tsx';
import { Choice } from '../../ui/field.tsx';
import type { Cabinet } from '../cabinet.ts';

const RACE_SIZES = Array.from({ length: MAX_DISK_SHIPS - 1 }, (_, rivals) => rivals + 2);

export default function DisksPlayPage({ cabinet }: { cabinet: Cabinet }): ReactNode {
  const [seats, setSeats] = useState(2);
  const [mode, setMode] = useState<DisksOptions['mode']>('arcade');
  const modes: Mode[] = [
    {
      title: 'Arcade',
      detail: 'A quick ship, three lives, and levels that keep getting busier.',
      enter: (connection, settings) => connection.create('disks', { mode: 'arcade' }, settings),
    },
    {
      title: 'Classic',
      detail: 'A heavy ship, no friction, one life. Plan ahead.',
      enter: (connection, settings) => connection.create('disks', { mode: 'classic' }, settings),
    },
    {
      title: 'Race your friends',
      detail: 'Send them a link. Everybody is after the same goals, and shoving is allowed.',
      settings: (
        <>
          <Choice label="Ships" options={RACE_SIZES} value={seats} onChange={setSeats} />
          <Choice label="Rules" options={DISK_MODES} value={mode} onChange={setMode} />
        </>
      ),
      enter: (connection, settings) =>
        connection.create('disks', { mode, seats }, { ...settings, inviteOnly: true }),
    },
  ];
  return <ModePicker cabinet={cabinet} modes={modes} />;
}
