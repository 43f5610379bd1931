import { COLORS, type Hide } from './palette.ts';

/** An SVG path, which the canvas and the page's own pictures both draw. With a `width` it is a line. */
export type Shape = [path: string, color: string, width?: number];

const INK = '#1c0b1a';
const HORN = '#fff3d6';

/** Where a dragon's moving parts join its body. Each is drawn about its own joint, facing right. */
export const JOINTS = {
  wing: [-2, -7],
  tail: [-22, 5],
  tailTip: [-26, 3],
  head: [23, -14],
  jaw: [5, 3],
} as const;

export function dragonParts({ scales, shade, wing, belly }: Hide): Record<DragonPart, Shape[]> {
  const membrane = 'M4 1 13-36-18-68Q-19-51-44-49-35-35-52-19-30-17-19 5z';
  const bones = 'M2 0 13-36-18-68M13-36-44-49M13-36-52-19';
  return {
    farWing: [
      [membrane, shade],
      [bones, '#00000040', 2.5],
    ],
    wing: [
      [membrane, wing],
      ['M4 1 13-36-52-19Q-30-17-19 5z', `${scales}70`],
      ['M13-36-44-49Q-35-35-52-19z', `${scales}38`],
      [bones, shade, 2],
      ['M2 0 13-36-18-68', scales, 4.5],
      ['M11-37 20-43 16-33z', HORN],
    ],
    tail: [
      ['M-3-8-9-14-12-5zM-14-4-21-9-22-1z', wing],
      ['M4-10C-8-7-16-1-27-1Q-30 3-27 7C-16 9-6 11 6 8z', scales],
      ['M-27 5C-16 6-6 7 6 4V8C-6 11-16 9-27 7z', shade],
    ],
    tailTip: [
      ['M1-4C-8-4-15-6-22-12L-24-9C-17 0-9 4 1 4z', scales],
      ['M-18-6-27-4Q-28-14-34-22-23-20-15-16z', wing],
    ],
    body: [
      ['M14 12 20 21 26 21M-8 14-13 24-21 27', shade, 5],
      ['M-13-8-19-15-21-4zM9-11 7-21 15-15z', wing],
      ['M-26 2C-22-10-8-13 4-9 11-8 13-14 17-21L30-12C26-6 26 4 19 11 8 22-18 21-26 10z', scales],
      ['M30-12C26-6 26 4 19 11 8 22-14 20-22 13-6 15 8 12 15 3 19-3 19-9 23-14z', belly],
      ['M21-7 26-4M18-1 24 3M14 5 19 11M7 10 10 16M-1 12 0 18M-9 13-9 18', `${shade}70`, 1.2],
      ['M-20 4C-18-3-6-2-5 6-4 12-9 16-14 19L-25 24-27 20-19 14Q-22 9-20 4z', shade],
      ['M7 6 9 17 16 19', scales, 5],
      ['M17 18 20 21M-26 22-30 25', HORN, 2],
      ['M-9-7Q-2-9 4-6', '#ffffff50', 2],
    ],
    jaw: [
      ['M-4-3 20 0C20 4 14 7 5 7-1 7-5 3-4-3z', belly],
      ['M13 0 15-4 17 0z', HORN],
    ],
    head: [
      ['M5-12C3-20-1-24-7-27-4-21-3-16-2-10z', '#d9bf9a'],
      ['M-5-3-16-3-9 2-15 8-3 6z', wing],
      ['M-7-3C-7-13 5-16 12-10L22-8C29-8 29 2 23 3L4 5C-3 6-7 3-7-3z', scales],
      ['M1-11C-4-18-12-21-20-20-13-16-9-11-6-4z', HORN],
      ['M9 4 11 8 13 4zM18 3 20 7 22 3z', HORN],
      ['M4-6Q8-11 13-5 8-1 4-6z', '#fffbd0'],
      ['M9.5-7V-4M23-4.5 24-4', INK, 2.2],
      ['M3-10 14-7', shade, 2],
    ],
  };
}

export type DragonPart = 'farWing' | 'wing' | 'tail' | 'tailTip' | 'body' | 'jaw' | 'head';

/** All about the egg's centre. Its foot is 22 below that. */
const EGG = 'M0-26C11-26 19-8 19 4 19 15 11 22 0 22S-19 15-19 4C-19-8-11-26 0-26z';
const BROKEN_EGG = 'M-19 2-12-4-7 4 0-5 6 3 12-5 19 2C19 15 11 22 0 22S-19 15-19 2z';

export function eggShapes(color: string, isRipe: boolean): Shape[] {
  const spot: Shape[] = [
    ['M-2.5 1a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0', COLORS.spot],
    [EGG, COLORS.shine, 2],
  ];
  return [
    [EGG, color],
    ['M13-14C17-8 19-1 19 4 19 15 11 22 0 22-8 22-14 19-17 12-2 20 17 10 13-14z', '#0a0a3040'],
    ['M-12-5Q-10-15-4-19', '#ffffffb0', 3],
    ...(isRipe ? spot : []),
  ];
}

export const CRACKS: Shape[] = [
  ['M-16-8-9-3-5-11 1-7M3-25 1-18 7-15 5-9M-18 10-11 8-8 14', COLORS.white, 1.6],
];

export const EMPTY_SHELL: Shape[] = [
  ['M-18 2a18 6 0 1 0 36 0 18 6 0 1 0-36 0', '#dfe4ff'],
  [BROKEN_EGG, '#3a4490'],
  [BROKEN_EGG, '#aab4f0', 1.2],
];

export const NEST: Shape[] = [
  ['M-33 11Q0 23 33 11 29 26 0 26T-33 11z', '#5c3a22'],
  ['M-37 9Q-10 25 20 18M36 8Q14 24-18 20M-30 20Q0 28 31 18M-27 13-39 15M26 14 39 16', '#b98a4a', 2],
  ['M-31 13Q-4 24 28 13M-20 24 6 19', '#e5be78', 1.2],
];

const HATCHLING_HEAD = 'M-16 0C-16-20 18-21 19-2L19 3 0 5-2 15C-10 15-16 9-16 0z';
const SHELL_CAP = 'M-15-7-9-12-5-8 0-14 5-11 9-17C4-29-16-25-15-7z';

/** A hatchling still wears the top of its shell. */
export const HATCHLING: Record<'wing' | 'body' | 'jaw', Shape[]> = {
  wing: [
    ['M0 0 2-20-16-36Q-16-25-30-23-22-16-27-6-14-7-8 3z', '#7a2bc4'],
    ['M0 0 2-20-16-36M2-20-30-23M2-20-27-6', COLORS.hatched, 1.3],
  ],
  jaw: [
    ['M-4 0 17 0C17 8 8 13-4 10z', '#5a1c96'],
    ['M5 1 7-4 9 1zM12 1 14.5-5 17 1z', COLORS.white],
  ],
  body: [
    [HATCHLING_HEAD, INK, 4],
    ['M-12 6Q-24 14-31 3L-36 8-36-5-26-2-29 0Q-22 6-13-3z', COLORS.brood],
    [HATCHLING_HEAD, COLORS.brood],
    ['M-16 0C-12 7-6 8-1 8L-2 15C-10 15-16 9-16 0z', '#7a2bc4'],
    ['M3 4 5.5 10 8 4zM10 4 12.5 9 15 3z', COLORS.white],
    ['M3-9 16-4Q7 3 3-9z', '#f4ff5e'],
    ['M10-5.5V-3', INK, 2],
    [SHELL_CAP, COLORS.ripe],
    [SHELL_CAP, '#aab4f0', 1.2],
  ],
};
