import { defineView, onDemand } from 'fairground/view';
import { asteroidsSpec } from '../spec.ts';
import { ARENA_KEYS } from './arena-keys.ts';
import { AsteroidsArtwork } from './artwork.tsx';

const BuilderPage = onDemand(() => import('./builder/builder-page.tsx'));

export default defineView(asteroidsSpec, {
  Artwork: AsteroidsArtwork,
  party: {
    title: 'Asteroids arena',
    explanation: [
      'Point where to go, and hold Fire.',
      'Rocks score a little, ships a lot, and the crown most of all.',
      'If you are hit, you are back in a moment.',
    ],
    keys: ARENA_KEYS,
  },
  describeRoom({ mode, seats, sceneId }) {
    if (mode === 'arena') return 'Arena';
    const crew = Number(seats) > 1 ? `Co-op, ${Number(seats)} ships` : 'Solo';
    return sceneId === undefined ? crew : `${crew}, from a scene (unranked)`;
  },
  PlayPage: onDemand(() => import('./play-page.tsx')),
  RoomView: onDemand(() => import('./room-view.tsx')),
  routes: [{ path: 'scenes/:id?', Page: BuilderPage }],
  SceneImage: onDemand(() => import('./scene-image.tsx')),
  ownEnding: true,
});
