import { idSchema, refuse, type JsonObject, type Reply } from '@fairground/protocol';
import type { Services } from '../services.ts';

/** Adds what a client's options refer to, so that the match's record holds it and verifies with no server. */
export async function completeOptions(
  game: string,
  asked: JsonObject,
  services: Services,
): Promise<Reply<{ options: JsonObject }>> {
  const options = { ...asked };
  for (const [name, idName] of Object.entries(services.catalog.find(game)?.storedOptions ?? {})) {
    if (name in asked)
      return refuse('invalid_options', `${name}: only the server sets this. Send ${idName}.`);
    // An id that is not valid is refused with the rest of the game's options.
    const id = idSchema.safeParse(asked[idName]).data;
    if (id === undefined) continue;
    if (name !== 'scene') throw new Error(`No lookup is registered for the option "${name}"`);
    const scene = await services.scenes.find(id);
    if (!scene) return refuse('scene_not_found');
    options.scene = scene.layout;
  }
  return { ok: true, options };
}
