// Writes docs/reference.
import { mkdirSync, writeFileSync } from 'node:fs';
import { ArcadeProcess } from '../../tests/support/arcade-process.ts';
import { FOLDER, referencePages } from './pages.ts';

const arcade = await ArcadeProcess.start();
try {
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, text] of await referencePages(arcade.url)) writeFileSync(new URL(name, FOLDER), text);
} finally {
  await arcade.dispose();
}
