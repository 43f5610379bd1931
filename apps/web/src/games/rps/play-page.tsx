import { useState, type ReactNode } from 'react';
import { ModePicker, type Mode } from '../../play/mode-picker.tsx';
import { Choice } from '../../ui/field.tsx';
import type { Cabinet } from '../cabinet.ts';

const WINS = [1, 2, 3, 5, 10];
const TURN_SECONDS = [5, 10, 30, 60];

export default function RpsPlayPage({ cabinet }: { cabinet: Cabinet }): ReactNode {
  const [wins, setWins] = useState(3);
  const [turnSeconds, setTurnSeconds] = useState(30);
  const modes: Mode[] = [
    {
      title: 'Play the house',
      detail: 'It throws at random, and seals each move before you make yours.',
      enter: (connection, settings) => connection.create('rps', { opponent: 'random' }, settings),
    },
    {
      title: 'Play the expert',
      detail: 'It learns your habits as you play, and shows you them at the end.',
      enter: (connection, settings) => connection.create('rps', { opponent: 'expert' }, settings),
    },
    {
      title: 'Duel a friend',
      detail: 'Get a link and a QR code that hold the other seat.',
      settings: (
        <>
          <Choice label="First to" options={WINS} value={wins} onChange={setWins} />
          <Choice
            label="Seconds a turn"
            options={TURN_SECONDS}
            value={turnSeconds}
            onChange={setTurnSeconds}
          />
        </>
      ),
      enter: (connection, settings) =>
        connection.create(
          'rps',
          { opponent: 'player', wins, turnSeconds },
          { ...settings, inviteOnly: true },
        ),
    },
    {
      title: 'Quick match',
      detail: 'A duel with the next person who wants one.',
      enter: (connection, settings) => connection.quickMatch('rps', { opponent: 'player' }, settings),
    },
  ];
  return <ModePicker cabinet={cabinet} modes={modes} />;
}
