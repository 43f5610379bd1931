import { z } from 'fairground/game';

const pointSchema = z.object({ x: z.number(), y: z.number() });
type Point = z.infer<typeof pointSchema>;

/** A closed route that starts at an alien's place, and is flown at a steady speed, once in `seconds`. */
const flightSchema = z.object({ seconds: z.number().positive(), points: z.array(pointSchema).min(2) });
export type Flight = z.infer<typeof flightSchema>;

/** One flight for each alien, in the scene's order. */
export const sceneAnimationSchema = z.object({ flights: z.array(flightSchema) });
export type SceneAnimation = z.infer<typeof sceneAnimationSchema>;

function legsOf(points: Point[]): { from: Point; to: Point; length: number }[] {
  return points.map((from, index) => {
    const to = points[(index + 1) % points.length] ?? from;
    return { from, to, length: Math.hypot(to.x - from.x, to.y - from.y) };
  });
}

export function routeLength(points: Point[]): number {
  return legsOf(points).reduce((sum, { length }) => sum + length, 0);
}

export function placeInFlight({ seconds, points }: Flight, elapsedSeconds: number): Point | undefined {
  let left = ((elapsedSeconds / seconds) % 1) * routeLength(points);
  for (const { from, to, length } of legsOf(points)) {
    const share = left / length;
    if (share < 1) return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    left -= length;
  }
  return points[0];
}
