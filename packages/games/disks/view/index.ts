import { defineView, onDemand } from 'fairground/view';
import { disksSpec } from '../spec.ts';
import { ARENA_KEYS } from './arena-keys.ts';
import { DisksArtwork } from './artwork.tsx';
import { seatColor } from './palette.ts';

export default defineView(disksSpec, {
  accent: seatColor(0),
  tagline: 'Grab the green. Dodge the red. There are no brakes.',
  Artwork: DisksArtwork,
  howToPlay: {
    aim: 'Fly into the round green goals, and keep off the red hazards. Your ship glides, so push the other way to stop. In arcade, five quick goals let you smash hazards for a moment.',
    controls: [
      { keys: ['↑', '←', '↓', '→'], does: 'Push the ship (or WASD, a gamepad, or the thumb stick)' },
      { keys: ['P'], does: 'Pause, when you play alone' },
      { keys: ['F'], does: 'Full screen' },
      { keys: ['Q'], does: 'Quit' },
    ],
  },
  party: {
    title: 'Disk arena',
    explanation: [
      'Grab the green goals.',
      'Red hazards spill your points. Dash to shove others into them.',
      'The last 15 seconds count double.',
    ],
    keys: ARENA_KEYS,
  },
  describeRoom({ mode, seats, rivals }) {
    if (mode === 'arena') return 'Arena';
    const name = mode === 'classic' ? 'Classic' : 'Arcade';
    if (rivals) return `${name}, with rivals (unranked)`;
    return Number(seats) > 1 ? `${name}, ${Number(seats)} ships` : name;
  },
  PlayPage: onDemand(() => import('./play-page.tsx')),
  RoomView: onDemand(() => import('./room-view.tsx')),
  botExamples: [
    {
      title: 'Disk pilot',
      file: 'pilot.py',
      needs: 'It needs Python 3.',
      matches: [
        { title: 'Alone', flags: { game: disksSpec.id }, outcome: 'It flies until its lives run out.' },
      ],
    },
  ],
  ownEnding: true,
});
