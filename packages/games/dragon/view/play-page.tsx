import { Choice, ModePicker, type Mode, type PlayPageProps } from 'fairground/view';
import { useState, type ReactNode } from 'react';
import { CAVERN_CHOICES, MAX_DRAGONS, type DragonOptions, type dragonSpec } from '../spec.ts';

const FLIGHT_SIZES = Array.from({ length: MAX_DRAGONS - 1 }, (_, friends) => friends + 2);

export default function DragonPlayPage({ gameView }: PlayPageProps): ReactNode {
  const [seats, setSeats] = useState(2);
  const [cavern, setCavern] = useState<DragonOptions['cavern']>('random');
  const modes: Mode<typeof dragonSpec>[] = [
    {
      title: 'Random cavern',
      detail:
        'Nobody has flown this one before. Only the first flight is ranked: restart to practise for all twelve.',
      options: { cavern: 'random' },
    },
    {
      title: 'Daily cavern',
      detail: 'The same for everybody until midnight. Learn its route by heart.',
      options: { cavern: 'daily' },
    },
    {
      title: 'Fly with friends',
      detail: 'Send them a link. You share one map and one score, so split up.',
      settings: (
        <>
          <Choice label="Dragons" options={FLIGHT_SIZES} value={seats} onChange={setSeats} />
          <Choice label="Cavern" options={CAVERN_CHOICES} value={cavern} onChange={setCavern} />
        </>
      ),
      options: { cavern, seats },
      inviteOnly: true,
      others: [{ title: 'Quick match', options: { seats: 2 }, quickMatch: true }],
    },
  ];
  return <ModePicker gameView={gameView} modes={modes} />;
}
