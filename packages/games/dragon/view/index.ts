import { defineView, onDemand } from 'fairground/view';
import { dragonSpec } from '../spec.ts';
import { DragonArtwork } from './artwork.tsx';
import { COLORS } from './render/palette.ts';

export default defineView(dragonSpec, {
  accent: COLORS.ember,
  tagline: 'Twelve eggs in the dark. Not too soon, and not too late.',
  Artwork: DragonArtwork,
  howToPlay: {
    aim: 'Find twelve eggs, and eat each while it is ripe: deep blue, with a red spot. A pale egg is poison, and one left too long hatches and hunts you. They ripen one after another, so the order matters.',
    controls: [
      { keys: ['↑', '←', '↓', '→'], does: 'Fly (or WASD, a gamepad, or the thumb stick)' },
      { keys: ['Space'], does: 'Breathe fire. It takes 3 seconds to come back.' },
      { keys: ['R'], does: 'Restart in the same cavern. In a random one, that is unranked.' },
      { keys: ['I'], does: 'Show or hide the instructions' },
      { keys: ['P', 'F', 'Q'], does: 'Pause, full screen, quit' },
    ],
  },
  describeRoom({ cavern, seats }) {
    const name = cavern === 'daily' ? 'Daily cavern' : 'Random cavern';
    return Number(seats) > 1 ? `${name}, ${Number(seats)} dragons` : name;
  },
  PlayPage: onDemand(() => import('./play-page.tsx')),
  RoomView: onDemand(() => import('./room-view.tsx')),
  daily: { title: 'Today’s cavern', board: 'daily' },
  ownHelp: true,
  ownEnding: true,
});
