import type { SceneFormat } from 'fairground/game';
import { animateScene } from './animation.ts';
import { sceneInputSchema } from './file.ts';
import { sceneAnimationSchema } from './flight.ts';
import { scenePicture } from './picture.ts';
import { randomScene } from './random.ts';
import { sceneSchema, type Scene } from './schema.ts';
import { LOOKS, type Look } from './shapes.ts';
import { pictureToSvg } from './svg.ts';

export const sceneFormat: SceneFormat<Scene, Look> = {
  schema: sceneSchema,
  inputSchema: sceneInputSchema,
  animationSchema: sceneAnimationSchema,
  looks: LOOKS,
  summaries: {
    store: 'Check and store an Asteroids scene',
    animate: "Check a scene, and plan its aliens' flights",
  },
  random: randomScene,
  animate: animateScene,
  toSvg: (scene, { look, year, animate }) =>
    pictureToSvg(scenePicture(scene, look, year), animate ? animateScene(scene).flights : []),
};
