import type { Snapshot } from 'fairground/game';
import {
  displayFont,
  fillDisk,
  Playfield,
  tone,
  writeCentred,
  type Renderer,
  type ViewProps,
} from 'fairground/view';
import type { spec } from './game.ts';

const SEAT_COLORS = ['#6fe3ff', '#ff7ab0'];
const GOLD = '#ffd166';

const renderer: Renderer<Snapshot<typeof spec>> = {
  // It runs for each refresh of the screen, in the game's own pixels.
  draw(context, { view }) {
    context.fillStyle = '#120b26';
    context.fillRect(0, 0, view.width, view.height);
    writeCentred(context, `${view.secondsLeft}`, { x: view.width / 2, y: 60 }, displayFont(56), '#4b3f7a');
    for (const entity of view.entities) {
      if (entity.kind === 'star') fillDisk(context, entity, entity.radius, GOLD);
      if (entity.kind === 'basket') {
        fillDisk(context, entity, entity.radius, SEAT_COLORS[entity.seat]);
        writeCentred(context, `${entity.seat + 1}`, entity, displayFont(30), '#120b26');
      }
    }
  },
  // It runs once for each event, as the picture reaches it.
  react(event, { effects }) {
    if (event.kind === 'catch') {
      effects.sparks(event, { color: GOLD, count: 16, speed: 260 });
      tone({ frequency: 660, to: 990, duration: 0.12, volume: 0.15 });
    }
  },
};

// The page around it supplies the keys, the touch controls, the scores, the pause and the end screen.
export default function View(props: ViewProps<typeof spec>) {
  return <Playfield {...props} renderer={renderer} label="Baskets under falling stars" />;
}
