import { RulesError } from '@fairground/engine';
import { readManifest, readPackage, writePackage, type GamePackage } from '@fairground/sandbox';
import { Failure, orFail } from 'fairground/game';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bundleRules, bundleView } from './bundle.ts';
import { readSourceText } from './source-text.ts';

/** An image must name its namespace, which an SVG that was copied out of a page does not. */
function readArtwork(folder: string): string | undefined {
  const path = join(folder, 'artwork.svg');
  if (!existsSync(path)) return undefined;
  const svg = readSourceText(folder, path).replaceAll('\r\n', '\n').trim();
  if (!/<svg[\s>]/.test(svg))
    throw new Failure(
      'artwork.svg is not an SVG picture. It must be <svg viewBox="0 0 320 240"> ... </svg>.',
    );
  return svg.includes('xmlns=') ? svg : svg.replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"');
}

/** Makes a package of a folder. The author's code runs only in the sandbox. A `Failure` names the file and the line. */
export async function packFolder(folder: string): Promise<{ bytes: Buffer; file: GamePackage }> {
  const { manifest, stateSchema } = await readManifest(await bundleRules(folder, 'describe')).catch(
    (error: unknown) => {
      throw error instanceof RulesError ? new Failure(error.message) : error;
    },
  );
  const rules = await bundleRules(folder, 'serve', manifest.boards);
  const view = await bundleView(folder);
  const bytes = writePackage({
    manifest: { ...manifest, artwork: readArtwork(folder) },
    stateSchema,
    rules,
    view,
  });
  return { bytes, file: orFail(readPackage(bytes)).value };
}
