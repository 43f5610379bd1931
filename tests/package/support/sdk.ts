import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { CHECKOUT, run } from './programs.ts';

const TSC = join(CHECKOUT, 'node_modules/typescript/bin/tsc');

const IMPORTS = `
import { eventSchemas } from 'fairground/client';
import { createRequire } from 'node:module';
const require = createRequire(import.meta.url);
require.resolve('fairground/dist/fairground.js');
const isCurrent = JSON.stringify(require('fairground/events.json')) === JSON.stringify(eventSchemas());
console.log(require('fairground/package.json').name, isCurrent);`;

/** Each line that ends in "wrong" has one mistake, which a type that had collapsed to `any` would let through. */
const TYPED = `
import { Api, Connection, Tournaments, type Move, type SnapshotOf } from 'fairground/client';
const api = new Api('http://localhost');
const connection = new Connection({ url: 'http://localhost' });
const entered = await connection.create('rps', { wins: 5 });
await connection.create('chess'); // wrong
await connection.create('disks', { seats: 'two' }); // wrong
entered.room; // wrong
if (entered.ok) {
  const { room } = entered;
  await room.act({ type: 'throw', move: 'rock' });
  await room.act({ type: 'throw', move: 'lizard' }); // wrong
  room.input(['jump']); // wrong
  if (room.snapshot.game === 'rps') {
    const move: Move | null | undefined = room.snapshot.view.last?.moves[0];
    const rounds: string = room.snapshot.view.rounds; // wrong
  }
}
const level = (snapshot: SnapshotOf<'disks'>): string => snapshot.view.level; // wrong
const player = await api.createPlayer('Ann', true);
if (player.ok) player.value.tokn; // wrong
const tournament = await new Tournaments(api).get('id');
if (tournament.ok) tournament.value.status = 'asleep'; // wrong
`;

/** In a project that has installed the package: runs the SDK's example, and type-checks a script. */
export async function expectSdk(cwd: string, url: string) {
  cpSync(join(cwd, 'node_modules/fairground/examples/sdk/play.mjs'), join(cwd, 'play.mjs'));
  const played = await run([process.execPath, 'play.mjs', url], { cwd });
  expect(played.stdout).toMatch(/Round 10: rock against \w+\nFinal score: \d+ to \d+\n$/);
  const imported = await run([process.execPath, '--input-type=module'], { cwd, input: IMPORTS });
  expect(imported.stdout).toBe('fairground true\n');

  // The libraries' declarations are checked too, so an import that the package cannot satisfy is an error.
  writeFileSync(join(cwd, 'typed.mts'), TYPED);
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--skipDefaultLibCheck'];
  const { stdout } = await run([process.execPath, TSC, ...flags, 'typed.mts'], { cwd }).catch(
    (error) => error,
  );
  const faulted = [...stdout.matchAll(/^(\S+)\((\d+),\d+\): error/gm)].map(
    ([, file, line]) => `${file}:${line}`,
  );
  const wrong = TYPED.split('\n').flatMap((line, index) =>
    line.endsWith('wrong') ? `typed.mts:${index + 1}` : [],
  );
  expect(faulted, stdout).toEqual(wrong);
}
