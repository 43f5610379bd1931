import { LIMITS, nameSchema, parseJsonFile, parseOrRefuse, refuse, z, type Reply } from 'fairground/game';
import { tidyScene } from './answers.ts';
import { SCENE_FIELDS_RULE, sceneSchema, type Scene } from './schema.ts';

/** A scene as people write one: numbers may be in quotes, and colours in any letter case or by number. */
export const sceneInputSchema = z.preprocess((input) => tidyScene(input), sceneSchema);

export function parseSceneFile(bytes: Uint8Array): Reply<{ value: Scene }> {
  const json = parseJsonFile(bytes, LIMITS.bodyBytes);
  if (!json.ok) return json;
  const scene = parseOrRefuse(sceneInputSchema, json.value, 'invalid_file');
  if (scene.ok) {
    // Stricter than a stored scene's author, so that a name in the wrong encoding is refused.
    const author = parseOrRefuse(nameSchema, scene.value.author, 'invalid_file');
    return author.ok ? scene : author;
  }
  const isAttempt = Object.keys(sceneSchema.shape).some((field) => field in Object(json.value));
  return isAttempt ? scene : refuse('invalid_file', `The file holds no scene. ${SCENE_FIELDS_RULE}`);
}

export function sceneToJson(scene: Scene): string {
  return `${JSON.stringify(scene, null, 2)}\n`;
}
