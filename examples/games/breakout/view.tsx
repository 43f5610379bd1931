import { Playfield, type Renderer, type ViewProps } from 'fairground/view';
import type { ReactNode } from 'react';
import type { spec } from './game.ts';
import { drawField } from './view/field.ts';
import { drawHud } from './view/hud.ts';
import { react } from './view/reactions.ts';
import type { GameSnapshot } from './view/types.ts';

const renderer: Renderer<GameSnapshot> = {
  draw(context, scene) {
    drawField(context, scene);
    drawHud(context, scene);
  },
  react,
};

export default function View(props: ViewProps<typeof spec>): ReactNode {
  return <Playfield {...props} renderer={renderer} label="A paddle and a ball under a wall of neon bricks" />;
}
