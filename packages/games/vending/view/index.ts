import { defineView, onDemand } from 'fairground/view';
import { RANKED_GUESSES, VENDING_HELP, vendingSpec } from '../spec.ts';
import { Artwork } from './artwork.tsx';
import { leaveWarning } from './leave-warning.ts';

export default defineView(vendingSpec, {
  accent: '#ffb83d',
  tagline: 'Pick a prize, pull the handle, and check the draw yourself.',
  Artwork,
  howToPlay: {
    aim: VENDING_HELP.join(' '),
    controls: [
      { keys: ['1', '2', '3', '4', '5'], does: 'Choose from the menu. After option 2, guess that number.' },
      { keys: ['Space'], does: 'After option 2, pull the handle again' },
      { keys: ['Esc'], does: 'Back to the menu' },
      { keys: ['Tap'], does: 'A prize to guess it, or the handle to guess it again' },
    ],
  },
  describeRoom: () => `${RANKED_GUESSES} scored guesses`,
  leaveWarning,
  PlayPage: onDemand(() => import('./play-page.tsx')),
  RoomView: onDemand(() => import('./room-view.tsx')),
  Summary: onDemand(async () => ({ default: (await import('./room-view.tsx')).Summary })),
  proofs: { title: 'The vending machine', Explanation: onDemand(() => import('./proof-guide.tsx')) },
  ownEnding: true,
});
