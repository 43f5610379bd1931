import { defineView, onDemand } from 'fairground/view';
import { RANKED_GUESSES, vendingSpec } from '../spec.ts';
import { Artwork } from './artwork.tsx';
import { leaveWarning } from './leave-warning.ts';

export default defineView(vendingSpec, {
  Artwork,
  describeRoom: () => `${RANKED_GUESSES} scored guesses`,
  leaveWarning,
  PlayPage: onDemand(() => import('./play-page.tsx')),
  RoomView: onDemand(() => import('./room-view.tsx')),
  Summary: onDemand(async () => ({ default: (await import('./room-view.tsx')).Summary })),
  proofs: { title: 'The vending machine', Explanation: onDemand(() => import('./proof-guide.tsx')) },
  ownEnding: true,
});
