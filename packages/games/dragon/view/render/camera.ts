import { clamp } from 'fairground/game';
import { CAMERA_SECONDS, type Camera, type Size } from 'fairground/view';
import type { DragonBody, DragonView } from '../../spec.ts';

/** The frame shows about this many square pixels of the world, whatever its size, until things would get too small. */
const SHOWN_AREA = 1300 * 710;
const MIN_SCALE = 0.5;
/** The message box leaves free the middle third of the frame, less its margin on each side. */
const BOX_MARGIN = 20;
/** From a dragon's centre to the tip of its snout, with some to spare. */
const SNOUT = 58;
/** The camera looks this far ahead, if there is room. */
const LEAD_SECONDS = 0.22;
/** Eggs lie on floors, so it shows this many more pixels below than above. */
const DOWNWARD_GLANCE = 36;

export function dragonsIn({ entities }: DragonView): DragonBody[] {
  return entities.filter((entity) => entity.kind === 'dragon');
}

/** The viewer's own dragon while it flies, or else the one that they chose, or else the first. */
export function followedDragon(
  view: DragonView,
  seat: number | undefined,
  chosen: number | undefined,
): DragonBody | undefined {
  const dragons = dragonsIn(view);
  const bySeat = (wanted: number | undefined): DragonBody | undefined =>
    dragons.find((dragon) => dragon.seat === wanted);
  return bySeat(seat) ?? bySeat(chosen) ?? dragons[0];
}

/** It never stops at the map's edge, so the dragon is always in the middle, clear of the message box. */
export function aimCamera(
  { x, y, vx, vy }: Pick<DragonBody, 'x' | 'y' | 'vx' | 'vy'>,
  { width, height }: Size,
): Camera {
  const free = Math.max(width / 6 - BOX_MARGIN, SNOUT * MIN_SCALE);
  const scale = Math.min(
    Math.max(Math.sqrt((width * height) / SHOWN_AREA), Math.min(MIN_SCALE, width / 600)),
    free / SNOUT,
  );
  const room = free / scale - SNOUT;
  // The first part makes up for the time that the camera takes to glide.
  const lead = (speed: number): number => speed * CAMERA_SECONDS + clamp(speed * LEAD_SECONDS, -room, room);
  return { x: x + lead(vx), y: y + lead(vy) + DOWNWARD_GLANCE, scale };
}
