import { defineView, onDemand } from 'fairground/view';
import { disksSpec } from '../spec.ts';
import { ARENA_KEYS } from './arena-keys.ts';
import { DisksArtwork } from './artwork.tsx';

export default defineView(disksSpec, {
  Artwork: DisksArtwork,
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
  ownEnding: true,
});
