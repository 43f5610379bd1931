import { Choice, ModePicker, type Mode, type PlayPageProps } from 'fairground/view';
import { useState, type ReactNode } from 'react';
import type { rpsSpec } from '../spec.ts';

const WINS = [1, 2, 3, 5, 10];
const TURN_SECONDS = [5, 10, 30, 60];

export default function RpsPlayPage({ gameView }: PlayPageProps): ReactNode {
  const [wins, setWins] = useState(3);
  const [turnSeconds, setTurnSeconds] = useState(30);
  const modes: Mode<typeof rpsSpec>[] = [
    {
      title: 'Play the house',
      detail: 'It throws at random, and seals each move before you make yours.',
      options: { opponent: 'random' },
    },
    {
      title: 'Play the expert',
      detail: 'It learns your habits as you play, and shows you them at the end.',
      options: { opponent: 'expert' },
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
      options: { opponent: 'player', wins, turnSeconds },
      inviteOnly: true,
    },
    {
      title: 'Quick match',
      detail: 'A duel with the next person who wants one.',
      options: { opponent: 'player' },
      quickMatch: true,
    },
    {
      title: 'Crowd',
      detail: 'Up to 64 throw at once, ten times. Send them the link.',
      options: { opponent: 'crowd' },
      others: [
        { title: 'On a big screen', options: { opponent: 'crowd' }, onBigScreen: true },
        { title: 'With anybody', options: { opponent: 'crowd', seats: 8 }, quickMatch: true },
      ],
    },
  ];
  return <ModePicker gameView={gameView} modes={modes} />;
}
