import { defineView, onDemand } from 'fairground/view';
import { dragonSpec } from '../spec.ts';
import { DragonArtwork } from './artwork.tsx';

export default defineView(dragonSpec, {
  Artwork: DragonArtwork,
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
