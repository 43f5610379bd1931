import { STRENGTHS } from 'fairground/game';
import { Choice, ModePicker, useArenaMode, type Mode, type PlayPageProps } from 'fairground/view';
import { useState, type ReactNode } from 'react';
import { DISK_MODES, MAX_DISK_SHIPS, type disksSpec } from '../spec.ts';

const RACE_SIZES = Array.from({ length: MAX_DISK_SHIPS - 1 }, (_, rivals) => rivals + 2);

export default function DisksPlayPage({ gameView }: PlayPageProps): ReactNode {
  const [seats, setSeats] = useState(2);
  const [mode, setMode] = useState<(typeof DISK_MODES)[number]>('arcade');
  const arena = useArenaMode('Race for goals and shove each other, for 90 seconds. Space dashes.');
  const modes: Mode<typeof disksSpec>[] = [
    {
      title: 'Arcade',
      detail: 'A quick ship, three lives, and levels that keep getting busier.',
      options: { mode: 'arcade' },
    },
    {
      title: 'Classic',
      detail: 'A heavy ship, no friction, one life. Plan ahead.',
      options: { mode: 'classic' },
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
      options: { mode, seats },
      inviteOnly: true,
      others: [
        { title: 'Quick match', options: { seats: 2 }, quickMatch: true },
        ...STRENGTHS.map((strength) => ({
          title: `Race ${strength} rivals`,
          options: { mode, rivals: seats - 1, strength },
        })),
      ],
    },
    arena,
  ];
  return <ModePicker gameView={gameView} modes={modes} />;
}
