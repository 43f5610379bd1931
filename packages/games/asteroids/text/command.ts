import { cleanText, defineCommand, nameSchema, orFail, wordSchema, z, type TextHost } from 'fairground/game';
import { LOOKS, randomScene, storeScene, type Scene } from '../scene/index.ts';
import { askForScene } from './dialog.ts';
import { freshPath, outPathSchema, readScene, writeScene } from './files.ts';

async function share(host: TextHost, scene: Scene): Promise<void> {
  const arcade = await host.connect();
  const { api } = arcade.signIn(orFail(await arcade.playerNamed(scene.author)).value);
  const { id } = orFail(await storeScene(api, scene)).value;
  host.terminal.say(
    `Share and play it at ${arcade.link(`scenes/${id}`)}`,
    `Its picture is at ${arcade.link(`api/v1/scenes/${id}/image.svg`)}${arcade.joinCode ? ' (send the X-Join-Code header)' : ''}`,
  );
}

export default defineCommand({
  name: 'scene',
  description: 'build an Asteroids scene by question and answer, and write its picture',
  optionalServer: 'also store the scene on this arcade, and print its link',
  flags: {
    random: { help: 'make everything up, and ask nothing', conflicts: 'from' },
    from: {
      value: 'file',
      help: 'read the scene from a JSON file, and ask nothing',
      schema: z.string().optional(),
    },
    out: {
      value: 'file',
      help: 'the .svg or .json file to write (default: a new scene.svg)',
      schema: outPathSchema.optional(),
    },
    look: { value: 'look', help: LOOKS.join(' or '), schema: wordSchema(LOOKS).default('vector') },
    author: { value: 'name', help: 'the name in the copyright line', schema: nameSchema.optional() },
  },
  async run(host, { random, from, out, look, author }) {
    const { files } = host;
    const path = out ?? freshPath(files);
    // Before the dialog, so that no answers are given for a picture that cannot be saved.
    await files.requireWritable(path);
    let scene: Scene | undefined;
    if (random) scene = randomScene(author ?? 'Anonymous');
    else if (from !== undefined) scene = { ...(await readScene(files, from)), ...(author && { author }) };
    else scene = await askForScene(host.terminal, author);
    if (!scene) return host.terminal.say('The scene was not finished, so nothing was written.');
    // The file comes first, so that a server which is down costs no answers.
    await writeScene(files, path, scene, look);
    host.terminal.say(`Wrote ${cleanText(path)}`);
    if (host.hasServer) await share(host, scene);
  },
});
