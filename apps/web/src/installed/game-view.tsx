import { openSpec, type GameInfo, type GameSpec } from '@fairground/protocol';
import { defineView, onDemand, type GameView } from '@fairground/view';
import { PackageArtwork } from './artwork.tsx';

const RoomView = onDemand(() => import('./room-view.tsx'));

/** What the app needs of an installed game, from what its server lists. */
export function describeGame(info: GameInfo): { spec: GameSpec; view: GameView } {
  const spec = openSpec(info);
  const { artwork } = info;
  const view = defineView(spec, {
    RoomView,
    ...(artwork && { Artwork: () => <PackageArtwork svg={artwork} /> }),
    describeRoom: (given) =>
      Number(given.seats) > 1
        ? `${Number(given.seats)} players`
        : (info.modes.find(({ options = {} }) =>
            Object.entries(options).every(([name, value]) => given[name] === value),
          )?.title ?? 'Standard rules'),
    ownEnding: info.realtime,
    followsSource: true,
  });
  return { spec, view };
}
