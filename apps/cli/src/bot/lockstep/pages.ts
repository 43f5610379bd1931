// Two built pages, gzipped. The one-file runner has their bytes in place of this file. See scripts/kit.js.
import { readFileSync } from 'node:fs';

export const viewer: Uint8Array = readFileSync(new URL('viewer.html.gz', import.meta.url));
export const frame: Uint8Array = readFileSync(new URL('web/frame.html.gz', import.meta.url));
