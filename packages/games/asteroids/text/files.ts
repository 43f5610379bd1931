import { Failure, LIMITS, z, type TextFiles } from 'fairground/game';
import {
  parseSceneFile,
  pictureToSvg,
  scenePicture,
  sceneToJson,
  type Look,
  type Scene,
} from '../scene/index.ts';

export const outPathSchema = z
  .string()
  .regex(/[^/\\]\.(svg|json)$/i, 'Give a name that ends in .svg or .json. The browser also saves PNG.');

/** `scene.svg`, or else the first of `scene-2.svg` and so on that would replace nothing. */
export function freshPath(files: TextFiles, number: number = 1): string {
  const path = number === 1 ? 'scene.svg' : `scene-${number}.svg`;
  return files.exists(path) ? freshPath(files, number + 1) : path;
}

export async function readScene(files: TextFiles, path: string): Promise<Scene> {
  const scene = parseSceneFile(await files.read(path, LIMITS.bodyBytes));
  if (!scene.ok) throw new Failure(`Cannot use ${path}: ${scene.error.message}`);
  return scene.value;
}

export function writeScene(files: TextFiles, path: string, scene: Scene, look: Look): Promise<void> {
  const year = new Date().getFullYear();
  return files.write(
    path,
    /\.json$/i.test(path) ? sceneToJson(scene) : pictureToSvg(scenePicture(scene, look, year)),
  );
}
