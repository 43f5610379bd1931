import { CAVERN_CHOICES, MAX_DRAGONS, type DragonOptions } from '@fairground/games/dragon/spec.ts';
import { useState, type ReactNode } from 'react';
import { ModePicker, type Mode } from '../../play/mode-picker.tsx';
import { Choice } from '../../ui/field.tsx';
import type { Cabinet } from '../cabinet.ts';

const FLIGHT_SIZES = Array.from({ length: MAX_DRAGONS - 1 }, (_, friends) => friends + 2);

export default function DragonPlayPage({ cabinet }: { cabinet: Cabinet }): ReactNode {
  const [seats, setSeats] = useState(2);
  const [cavern, setCavern] = useState<DragonOptions['cavern']>('random');
  const modes: Mode[] = [
    {
      title: 'Random cavern',
      detail:
        'Nobody has flown this one before. Only the first flight is ranked: restart to practise for all twelve.',
      enter: (connection, settings) => connection.create('dragon', { cavern: 'random' }, settings),
    },
    {
      title: 'Daily cavern',
      detail: 'The same for everybody until midnight. Learn its route by heart.',
      enter: (connection, settings) => connection.create('dragon', { cavern: 'daily' }, settings),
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
      enter: (connection, settings) =>
        connection.create('dragon', { cavern, seats }, { ...settings, inviteOnly: true }),
    },
  ];
  return <ModePicker cabinet={cabinet} modes={modes} />;
}
