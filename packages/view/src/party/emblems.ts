// Each of 64 players has a colour and a shape of their own. The first eight differ in both.

/** None is the green of a goal or the red of a hazard. */
const COLORS = [
  ['Sky', '#4fd8ff'],
  ['Orange', '#ff962e'],
  ['Violet', '#b47cff'],
  ['White', '#ffffff'],
  ['Yellow', '#ffec4d'],
  ['Pink', '#ff85d0'],
  ['Blue', '#4d79ff'],
  ['Brown', '#b98a5e'],
] as const;

/** SVG paths about the origin, with a radius of about 10. */
const SHAPES = [
  ['circle', 'M-9.5 0a9.5 9.5 0 1 0 19 0a9.5 9.5 0 1 0-19 0z'],
  ['star', 'M0-11.5l3.5 6.9 7.7 1.2-5.5 5.5 1.2 7.7L0 6.3l-6.9 3.5 1.2-7.7-5.5-5.5 7.7-1.2z'],
  ['square', 'M-8.5-8.5h17v17h-17z'],
  ['heart', 'M0 10.5C-15 0-11-9.5-5-9.5c2.5 0 4.2 1.5 5 3.5 .8-2 2.5-3.5 5-3.5C11-9.5 15 0 0 10.5z'],
  ['triangle', 'M0-11l11 19.5h-22z'],
  ['cross', 'M-4-10h8v6h6v8h-6v6h-8v-6h-6v-8h6z'],
  ['diamond', 'M0-11.5L10 0 0 11.5-10 0z'],
  ['moon', 'M3-10A10.3 10.3 0 1 0 10 4 8.2 8.2 0 0 1 3-10z'],
] as const;

export interface EmblemLook {
  color: string;
  path: string;
  /** Such as `Orange star`. */
  title: string;
}

export function lookOf(emblem: number): EmblemLook {
  const [colorName, color] = COLORS[emblem % COLORS.length] ?? COLORS[0];
  const [shapeName, path] =
    SHAPES[(emblem + Math.floor(emblem / COLORS.length)) % SHAPES.length] ?? SHAPES[0];
  return { color, path, title: `${colorName} ${shapeName}` };
}
