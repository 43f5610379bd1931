import type { HttpClient, Reply } from 'fairground/game';
import { sceneAnimationSchema, type SceneAnimation } from './flight.ts';
import { newSceneSchema, sceneSchema, storedSceneSchema, type Scene, type StoredScene } from './schema.ts';

type Answer<Value> = Promise<Reply<{ value: Value }>>;

/** Needs a token. */
export function storeScene(api: HttpClient, scene: Scene): Answer<{ id: string }> {
  return api.request('POST', 'scenes', newSceneSchema, scene);
}

export function fetchScene(api: HttpClient, id: string): Answer<StoredScene> {
  return api.request('GET', `scenes/${encodeURIComponent(id)}`, storedSceneSchema);
}

export function fetchRandomScene(api: HttpClient, author: string): Answer<Scene> {
  return api.request('POST', 'scenes/random', sceneSchema, { author });
}

export function fetchAnimation(api: HttpClient, scene: Scene): Answer<SceneAnimation> {
  return api.request('POST', 'scenes/animation', sceneAnimationSchema, scene);
}
