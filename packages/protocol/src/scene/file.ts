import { z } from 'zod';
import { parseJsonFile } from '../json-file.ts';
import { LIMITS } from '../limits.ts';
import { parseOrRefuse, type Reply } from '../reply.ts';
import { tidyScene } from './answers.ts';
import { sceneSchema, type Scene } from './schema.ts';

/** A scene as people write one: numbers may be in quotes, and colours in any letter case or by number. */
export const sceneInputSchema = z.preprocess((input) => tidyScene(input), sceneSchema);

export function parseSceneFile(bytes: Uint8Array): Reply<{ value: Scene }> {
  const json = parseJsonFile(bytes, LIMITS.bodyBytes);
  return json.ok ? parseOrRefuse(sceneInputSchema, json.value, 'invalid_file') : json;
}

export function sceneToJson(scene: Scene): string {
  return `${JSON.stringify(scene, null, 2)}\n`;
}
