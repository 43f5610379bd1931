import { cleanText, nameSchema, wordSchema } from '@fairground/protocol';
import {
  LOOKS,
  randomScene,
  storeScene,
  type Look,
  type Scene,
} from '@fairground/games/asteroids/scene/index.ts';
import { Command, Option } from 'commander';
import { orFail } from '../failure.ts';
import { joinCodeOption, serverOption, type Arcade } from '../text/address.ts';
import { parseWith } from '../text/flag.ts';
import { Terminal } from '../text/terminal.ts';
import { Visit } from '../text/visit.ts';
import { askForScene } from './dialog.ts';
import { freshPath, parseOutPath, readScene, requireWritable, writeScene } from './files.ts';

interface Flags extends Partial<Arcade> {
  random?: boolean;
  from?: string;
  out?: string;
  look: Look;
  author?: string;
}

async function obtainScene({ random, from, author }: Flags): Promise<Scene | undefined> {
  if (random) return randomScene(author ?? 'Anonymous');
  if (from !== undefined) return { ...(await readScene(from)), ...(author && { author }) };
  const terminal = new Terminal();
  try {
    const scene = await askForScene(terminal, author);
    if (!scene) terminal.say('The scene was not finished, so nothing was written.');
    return scene;
  } finally {
    terminal.close();
  }
}

async function share(visit: Visit, scene: Scene): Promise<void> {
  const { api } = await visit.signIn(scene.author);
  const { id } = orFail(await storeScene(api, scene)).value;
  visit.terminal.say(
    `Share and play it at ${visit.link(`scenes/${id}`)}`,
    `Its picture is at ${visit.link(`api/v1/scenes/${id}/image.svg`)}${visit.joinCode ? ' (send the X-Join-Code header)' : ''}`,
  );
}

async function build(flags: Flags): Promise<void> {
  const path = flags.out ?? freshPath();
  await requireWritable(path);
  const scene = await obtainScene(flags);
  if (!scene) return;
  // The file comes first, so that a server which is down costs no answers.
  await writeScene(path, scene, flags.look);
  console.log(`Wrote ${cleanText(path)}`);
  const { server, joinCode } = flags;
  if (server) await Visit.run({ server, joinCode }, (visit) => share(visit, scene));
}

export function sceneCommand(): Command {
  const server = serverOption().default(undefined);
  server.description = 'also store the scene on this arcade, and print its link';
  return new Command('scene')
    .description('build an Asteroids scene by question and answer, and write its picture')
    .addOption(new Option('--random', 'make everything up, and ask nothing').conflicts('from'))
    .option('--from <file>', 'read the scene from a JSON file, and ask nothing')
    .option('--out <file>', 'the .svg or .json file to write (default: a new scene.svg)', parseOutPath)
    .option('--look <look>', LOOKS.join(' or '), (text) => parseWith(wordSchema(LOOKS), text), 'vector')
    .option('--author <name>', 'the name in the copyright line', (text) => parseWith(nameSchema, text))
    .addOption(server)
    .addOption(joinCodeOption())
    .action(build);
}
