import { defineView, onDemand } from 'fairground/view';
import { asteroidsSpec } from '../spec.ts';
import { ARENA_KEYS } from './arena-keys.ts';
import { AsteroidsArtwork } from './artwork.tsx';
import { ACCENT } from './render/palette.ts';

const BuilderPage = onDemand(() => import('./builder/builder-page.tsx'));

export default defineView(asteroidsSpec, {
  accent: ACCENT,
  tagline: 'Big rocks make small rocks. Small rocks make trouble.',
  Artwork: AsteroidsArtwork,
  howToPlay: {
    aim: 'Shoot every rock, and the saucers before they shoot you. Rocks split, and smaller ones score more. What leaves by one edge comes back by the other. Every 10,000 points earn a ship.',
    controls: [
      { keys: ['←', '→'], does: 'Turn (or A and D, a gamepad, or the touch buttons)' },
      { keys: ['↑'], does: 'Thrust (or W)' },
      { keys: ['Space'], does: 'Fire, one shot a press' },
      { keys: ['Shift'], does: 'Hyperspace, on a tap. Each jump is riskier than the last.' },
      { keys: ['P', 'F', 'Q'], does: 'Pause, full screen, quit' },
    ],
  },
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
