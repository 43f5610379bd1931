import { SPECS } from './catalog.ts';

/** How esbuild, Vite and Node each say that a file is not there. */
const NO_SUCH_FILE = /Module not found in bundle|Unknown variable dynamic import|Cannot find module/;

/** By game id, in the catalog's order. A game that lacks the file is left out. */
export async function loadParts<Part>(
  load: (id: string) => Promise<{ default: Part }>,
): Promise<Map<string, Part>> {
  const parts = new Map<string, Part>();
  for (const { id } of SPECS) {
    try {
      parts.set(id, (await load(id)).default);
    } catch (error) {
      if (!NO_SUCH_FILE.test(String(error))) throw error;
    }
  }
  return parts;
}
