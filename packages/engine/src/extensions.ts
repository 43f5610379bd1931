// The two places where a game extends the server. At most one game of a catalog uses each.
import type { JsonObject } from '@fairground/protocol';
import type { z } from 'zod';

export interface LineAction {
  action: JsonObject;
  /** Called with each view that follows the action. The last answer that it gives is sent. */
  answer(view: object): string | undefined;
}

/** What a line means: an action to play, or an answer to send at once. */
export type LineRequest = LineAction | { answer: string };

/** A game's part of the line port. The server greets each client, seats it, limits its rate and says goodbye. */
export interface LineProtocol {
  /** Of the room that each client gets. */
  options: JsonObject;
  /** Begins one client's conversation. `random` gives a whole number below its argument, and is not the match's. */
  connect(random: (count: number) => number): (line: string) => LineRequest;
}

/** What the server knows of any scene. The other fields are its layout. */
export interface AnyScene {
  author: string;
}

/** A game's part of the `/scenes` routes. The server stores scenes, moderates them, and puts one in a match's options. */
export interface SceneFormat<Scene extends AnyScene = AnyScene, Look extends string = string> {
  schema: z.ZodType<Scene>;
  /** Also accepts a scene as people write one. */
  inputSchema: z.ZodType<Scene>;
  animationSchema: z.ZodType<object>;
  /** The styles of drawing. The first is the default. */
  looks: readonly [Look, ...Look[]];
  /** For the API's reference. */
  summaries: { store: string; animate: string };
  random(author: string): Scene;
  animate(scene: Scene): object;
  toSvg(scene: Scene, picture: { look: Look; year: number; animate: boolean }): string;
}
