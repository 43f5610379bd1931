// The files that `npm run build` makes for authors. They stand beside this command, in dist/.
import { fileURLToPath } from 'node:url';

export function distPath(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}
