import { counted } from 'fairground/game';
import { letteringPath } from './lettering.ts';
import { SCREEN } from './ranges.ts';
import type { Scene } from './schema.ts';
import {
  circlePath,
  glowing,
  INKS,
  PHOSPHOR,
  rockShape,
  saucerShape,
  shipShape,
  SPACE,
  starField,
  type Look,
  type Shape,
} from './shapes.ts';

export interface Figure {
  kind: 'backdrop' | 'asteroid' | 'alien' | 'ship' | 'score' | 'life';
  shape: Shape;
  x: number;
  y: number;
  /** Degrees clockwise. */
  angle?: number;
  scale?: number;
}

/** All that a scene looks like, for an SVG writer or a canvas to draw in order. */
export interface Picture {
  /** The colours at the top and the bottom. */
  sky: [string, string];
  figures: Figure[];
  /** Centred on `x`, with its baseline at `y`. */
  caption: { text: string; x: number; y: number; size: number; font: string; fill: string };
  description: string;
}

const POINTING_UP = -90;
const MARGIN = 32;
const SCORE_HEIGHT = 30;
const LIFE = { y: 88, spacing: 24, scale: 0.72 };

/** A dim ringed planet, which no one could take for an asteroid. */
const PLANET: Shape = [
  ...[150, 125, 105].map((radius) => ({
    path: circlePath(820, 190, radius),
    fill: '#7a5cff',
    opacity: 0.05,
  })),
  { path: circlePath(820, 190, 84), fill: '#383885' },
  { path: 'M879.4 130.6A84 84 0 0 1 760.6 249.4A120 120 0 0 0 879.4 130.6Z', fill: '#26265f' },
  {
    path: 'M737 199C640 255 760 245 828 218C900 190 990 125 893 148',
    stroke: '#4d47a0',
    width: 6,
    opacity: 0.8,
  },
];

const BACKDROPS: Record<Look, { sky: Picture['sky']; shape: () => Shape }> = {
  vector: { sky: [SPACE, SPACE], shape: () => starField(1, 1, 0.25) },
  painted: {
    sky: ['#080c2b', '#35195a'],
    shape: () => [...starField(1, 1, 0.55), ...starField(2, 1.6, 0.9), ...PLANET],
  },
};

function describe({ ship, aliens, asteroids, score, lives }: Scene): string {
  const others = `${counted(asteroids.length, 'asteroid')} and ${counted(aliens.length, 'alien')}`;
  return `The ${ship.color} ship, ${others}. Score ${score}, with ${counted(lives, 'life', 'lives')} left.`;
}

export function scenePicture(scene: Scene, look: Look, year: number): Picture {
  const { author, score, lives, ship, aliens, asteroids } = scene;
  const hull = shipShape(INKS[ship.color], look);
  const digits = letteringPath(String(score), SCORE_HEIGHT);
  const scoreShape: Shape =
    look === 'vector'
      ? glowing(digits, PHOSPHOR)
      : [
          { path: digits, stroke: SPACE, width: 8 },
          { path: digits, stroke: INKS.yellow, width: 4.5 },
        ];
  const figures: Figure[] = [
    { kind: 'backdrop', shape: BACKDROPS[look].shape(), x: 0, y: 0 },
    ...asteroids.map(({ x, y, size }, index): Figure => ({
      kind: 'asteroid',
      shape: rockShape(index, size, look),
      x,
      y,
    })),
    ...aliens.map(({ x, y, color }): Figure => ({
      kind: 'alien',
      shape: saucerShape(INKS[color], look),
      x,
      y,
    })),
    { kind: 'ship', shape: hull, x: ship.x, y: ship.y, angle: POINTING_UP },
    { kind: 'score', shape: scoreShape, x: MARGIN, y: MARGIN },
    ...Array.from({ length: lives }, (_, index): Figure => {
      const x = MARGIN + (index + 1 / 3) * LIFE.spacing;
      return { kind: 'life', shape: hull, x, y: LIFE.y, angle: POINTING_UP, scale: LIFE.scale };
    }),
  ];
  return {
    sky: BACKDROPS[look].sky,
    figures,
    caption: {
      text: `© ${year} ${author}`,
      x: SCREEN.width / 2,
      y: SCREEN.height - 22,
      size: 18,
      font: 'ui-monospace, Menlo, Consolas, monospace',
      fill: PHOSPHOR,
    },
    description: describe(scene),
  };
}
