import type { DragonStage, DragonView } from '../spec.ts';
import type { Key } from '@fairground/protocol';
import type { Sample } from '../../testing/sample.ts';
import type { DragonState } from '../rules/state.ts';
import { Navigator } from './pilot.ts';

const navigators = new Map<string, Navigator>();
const CORNERS = [
  [0.13, 0.14],
  [0.87, 0.86],
  [0.87, 0.14],
];

export const sample: Sample<DragonState, DragonView, DragonStage> = {
  options: [{}, { cavern: 'daily', seats: 3 }],
  // Long enough for an egg to hatch.
  turns: 400,
  // Each makes for a corner of its own, and eats the ripe eggs on the way. The second eats the unripe too.
  player({ view, stage, seat, random }) {
    const dragon = view.entities.find(({ id }) => id === seat);
    if (!dragon || random() < 0.7) return undefined;
    const navigator = navigators.get(stage.map.rock) ?? new Navigator(stage.map);
    navigators.set(stage.map.rock, navigator);
    const eggs = view.entities.filter((entity) => entity.kind === 'egg');
    const [across, down] = CORNERS[seat];
    const goal = eggs.find(({ ripe }) => ripe || seat === 1) ?? {
      x: across * view.width,
      y: down * view.height,
    };
    const fire: Key[] = random() < 0.2 ? ['fire'] : [];
    return { keys: [...navigator.keysTo(dragon, goal), ...fire] };
  },
  secrets: ({ eggs }) => eggs.filter(({ id }) => id === null).map(({ x, y }) => `"x":${x},"y":${y},"ripeAt"`),
  disguise({ eggs }) {
    eggs.reverse();
    for (const egg of eggs) if (egg.id === null) Object.assign(egg, { x: 1, y: 2, ripeAt: 3, hatchAt: 4 });
  },
};
