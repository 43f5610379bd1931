import { LIMITS, refuse, type Reply } from 'fairground/game';
import { save } from 'fairground/view';
import { parseSceneFile, sceneToJson } from '../../scene/file.ts';
import type { Flight } from '../../scene/flight.ts';
import type { Picture } from '../../scene/picture.ts';
import { SCREEN } from '../../scene/ranges.ts';
import type { Scene } from '../../scene/schema.ts';
import { pictureToSvg } from '../../scene/svg.ts';
import { paintPicture } from './canvas-picture.ts';

export const FORMATS = ['svg', 'png', 'json'] as const;
type Format = (typeof FORMATS)[number];

interface Contents {
  scene: Scene;
  picture: Picture;
  /** While the scene is animated, so is its SVG. */
  flights: Flight[] | undefined;
}

async function encode(format: Format, { scene, picture, flights }: Contents): Promise<Blob | null> {
  if (format === 'json') return new Blob([sceneToJson(scene)], { type: 'application/json' });
  if (format === 'svg') return new Blob([pictureToSvg(picture, flights)], { type: 'image/svg+xml' });
  const canvas = Object.assign(document.createElement('canvas'), SCREEN);
  paintPicture(canvas, picture);
  return new Promise((resolve) => canvas.toBlob(resolve, 'image/png'));
}

export async function saveScene(format: Format, contents: Contents): Promise<Reply> {
  const blob = await encode(format, contents);
  if (!blob)
    return refuse('internal_error', 'This browser could not make the picture. Save it as SVG instead.');
  save(blob, `scene.${format}`);
  return { ok: true };
}

export async function openScene(file: File): Promise<Reply<{ value: Scene }>> {
  // One byte more than is allowed is enough to refuse the file.
  const bytes = await file
    .slice(0, LIMITS.bodyBytes + 1)
    .arrayBuffer()
    .catch(() => undefined);
  const scene = bytes ? parseSceneFile(new Uint8Array(bytes)) : refuse('invalid_file');
  return scene.ok ? scene : refuse('invalid_file', `${file.name} was not opened. ${scene.error.message}`);
}
