import type { ReactNode } from 'react';
import { pictureToSvg, scenePicture, sceneSchema } from '../scene/index.ts';

export default function SceneImage({ scene, createdAt }: { scene: unknown; createdAt: string }): ReactNode {
  const parsed = sceneSchema.safeParse(scene).data;
  if (!parsed) return null;
  const svg = pictureToSvg(scenePicture(parsed, 'vector', new Date(createdAt).getFullYear()));
  return <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt="The scene" />;
}
