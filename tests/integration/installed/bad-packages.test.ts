import { SERVER_CATALOG } from '@fairground/games';
import { LIMITS } from '@fairground/protocol';
import { readPackage } from '@fairground/sandbox';
import fc from 'fast-check';
import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { call } from '../../support/admin.ts';
import { arcadeForFile, arcadeForTest, getJson } from '../../support/arcades.ts';
import { runCommand } from '../../support/command.ts';
import { folderForFile } from '../../support/folder.ts';
import { altered, newGame, pack, upload, type Edit } from '../../support/games.ts';
import { openTournament, players, shows } from '../../support/play.ts';
import { AS_HOST } from '../../support/school.ts';

const parent = folderForFile();
const { url } = await arcadeForFile(...AS_HOST);
const good = (await pack(await newGame(parent, 'noughts'))).bytes;

const MOVE = 'state.turn = 1 - seat;';
const onMove = (code): Edit => [MOVE, `${MOVE} ${code};`];
const atTop = (code): Edit => ['// Each cell', `${code} // Each cell`];
const VIEW = '({ cells: state.cells })';
const VIEW_SCHEMA = 'view: z.object({ cells })';
const inView = (code): Edit => ['tone({', `${code}; tone({`, 'view.tsx'];

test.each<[string, RegExp, ...Edit[]]>([
  ['loops for ever', /^game\.ts:\d+: .*loop that never ends/, onMove('for (;;) state.turn++')],
  ['loops for ever in a built-in', /loop that never ends/, onMove('Array(2 ** 31).indexOf(1)')],
  ['recurses', /^game\.ts:\d+: .*calls itself for ever/, onMove('const f = () => f() + 1; f()')],
  ['fills memory', /ran out of memory/, onMove('for (const all = []; ; ) all.push(new Uint8Array(4e6))')],
  ['throws', /^game\.ts:31: TypeError: .*undefined/, onMove('state.none.at(0)')],
  ['throws as it loads', /^game\.ts:3: Not today/, atTop("if (z) throw new Error('Not today');")],
  ['has a syntax error', /^game\.ts:31: Unexpected/, onMove('let = = 1')],
  ['gives a huge view', /view is too large/, [VIEW, '({ cells: Array(4e4).fill(0) })']],
  ['gives an invalid view', /view does not follow its schema: cells\.0/, [VIEW, "({ cells: ['x'] })"]],
  ['shows all its state', /view does not follow its schema.*turn/, [VIEW, 'state']],
  [
    'keeps a module variable',
    /variable outside the state/,
    atTop('let moves = 0;'),
    onMove('state.turn = ++moves % 2'),
  ],
  [
    'keeps the turn in a module variable',
    /variable outside the state/,
    atTop('let turn = 0;'),
    onMove('turn = 1 - seat'),
    ['toMove: (state) => state.turn', 'toMove: () => turn'],
  ],
  [
    'refuses every action',
    /refused every action.*That cell is taken/,
    ['act(state, seat, action) {', 'act(state, seat, action) { action.cell = 9;'],
  ],
  ['uses the clock', /^game\.ts:31: .*clock/, onMove('Date.now()')],
  ['uses Math.random', /^game\.ts:31: .*Math\.random.*createStream/, onMove('Math.random()')],
  ['imports files', /^game\.ts:3: Rules cannot use files.*node:fs/, atTop("import 'node:fs';")],
  ['uses the network', /^game\.ts:31: .*cannot use the network/, onMove("fetch('/')")],
  ['keeps a Map', /state\.seen is a Map/, onMove('state.seen = new Map()')],
  [
    'changes the state as it refuses',
    /refusal must change nothing/,
    ["return refuse('inv", "return state.turn++, refuse('inv"],
  ],
  ['has a house that cheats', /The house played .* That cell is taken/, ['randomItem(stream, free)', '4']],
  ['refines a schema', /"action" cannot be used.*refinement/, ['.max(8)', '.refine(Boolean)']],
  ['misspells a part', /"isfinished" is not a part/, ['isFinished', 'isfinished']],
  [
    'shows the seed',
    /shows the seed/,
    [VIEW_SCHEMA, 'view: z.object({ cells, seed: z.string() })'],
    ['turn: z.int()', 'turn: z.int(), seed: z.string()'],
    ['setup: () => ({', 'setup: ({ seed }) => ({ seed,'],
    [VIEW, '({ cells: state.cells, seed: state.seed })'],
  ],
  [
    'shows a private view to all',
    /"hand" is in a seat's private view/,
    [VIEW_SCHEMA, 'private: z.object({ hand: cells }), view: z.object({ hands: z.array(cells) })'],
    [VIEW, '({ hands: [[0, 1, 2], [1, 1, 2]] }), privateView: (_, seat) => ({ hand: [seat, 1, 2] })'],
  ],
  ['has a view that reads storage', /^view\.tsx:\d+: .*no storage/, inView('localStorage.clear()')],
  [
    'has a view that calls the API',
    /^view\.tsx:\d+: .*cannot use the network/,
    inView("fetch('api/v1/rooms')"),
  ],
  ['has a view that navigates', /^view\.tsx:\d+: .*cannot navigate/, inView("top.location = '/'")],
  [
    'has a view that holds the rules',
    /^view\.tsx:2: .*rules into the browser/,
    [
      "import type { spec } from './game.ts';",
      "import { spec } from './game.ts'; console.log(spec);",
      'view.tsx',
    ],
  ],
])('the check names the cause for a game that %s', async (_name, cause, ...edits) => {
  const folder = await newGame(parent, 'bad', 'turns', ...edits);
  expect(await runCommand(['game', 'check', folder])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

test.each([
  ['is empty', Buffer.alloc(0), 'invalid_file', /empty/],
  ['is cut short', good.subarray(0, -20), 'invalid_file', /cut short/],
  ['is some other file', Buffer.from('export default 1'), 'invalid_file', /not a game's package/],
  ['is some other archive', gzipSync('{}'), 'invalid_file', /not a game's package/],
  ['is too large', randomBytes(LIMITS.packageBytes + 1), 'too_large', /larger than 1,024 kB/],
  ['is far too large', randomBytes(2 * LIMITS.packageBytes), 'too_large', /too large/],
  ['unpacks to too much', gzipSync(Buffer.alloc(LIMITS.unpackedBytes + 1)), 'too_large', /holds more than/],
  [
    'is made for a newer API',
    altered(good, (file) => Object.assign(file, { api: 2, manifest: 0 })),
    'invalid_game',
    /newer Fairground/,
  ],
  [
    "has a built-in game's id",
    altered(good, (file) => (file.manifest.id = 'rps')),
    'invalid_game',
    /built-in/,
  ],
  [
    'has CSS for a colour',
    altered(good, (file) => (file.manifest.accent = 'url(x)')),
    'invalid_game',
    /accent/,
  ],
  [
    'has a pattern in a schema',
    altered(good, (file) => (file.manifest.schemas.view.pattern = '(a+)+$')),
    'invalid_game',
    /pattern/,
  ],
  [
    'has rules that never load',
    altered(good, (file) => (file.rules.code = 'for(;;);')),
    'invalid_game',
    /never ends/,
  ],
  ['has no rules', altered(good, (file) => (file.rules.code = '')), 'invalid_game', /not a function/],
])('an upload is refused, with its cause, if the file %s', async (_name, bytes, code, message) => {
  expect((await upload(url, bytes)).error).toEqual({ code, message: expect.stringMatching(message) });
  expect((await getJson(`${url}api/v1/games`)).games.map(({ id }) => id)).toEqual(SERVER_CATALOG.ids);
});

test('no change to a manifest makes the reader throw', () => {
  const fields = Object.keys(readPackage(good).value.manifest);
  fc.assert(
    fc.property(fc.constantFrom(...fields), fc.jsonValue(), (field, value) => {
      const reply = readPackage(altered(good, (file) => (file.manifest[field] = value)));
      expect(reply.ok || reply.error.code).toBeOneOf([true, 'invalid_game']);
    }),
    { seed: 18, numRuns: 100 },
  );
});

/** It passes the check, which never tries these options. */
const traps = (
  await pack(
    await newGame(
      parent,
      'traps',
      'turns',
      [
        'options: z.object({',
        'tournaments: { formats: ["knockout"], fixed: { seats: 2 }, people: { trap: 0 }, bots: {} }, options: z.object({ trap: z.int().default(0),',
      ],
      ['turn: z.int()', 'turn: z.int(), trap: z.int()'],
      ['setup: () => ({', 'setup: ({ options: { trap } }) => ({ trap: trap === 4 ? null.trap : trap,'],
      onMove(
        'if (state.trap === 1) for (;;); if (state.trap === 2) Array(2 ** 31).indexOf(1); if (state.trap === 3) state.cells = 0',
      ),
    ),
  )
).bytes;

test('a failure ends only its own match, as an error, and the third switches the game off', async () => {
  const arcade = await arcadeForTest(...AS_HOST);
  await Promise.all([upload(arcade.url, traps), upload(arcade.url, good)]);
  const [ann, bob, cy] = await players(arcade.url, 'Ann', 'Bob', 'Cy');
  const bystander = await bob.ask('room:create', { game: 'noughts' });
  const sameGame = await cy.ask('room:create', { game: 'traps' });
  for (const [trap, cause] of [
    [1, /never ends/],
    [2, /never ends/],
    [3, /TypeError/],
  ] as const) {
    if (trap === 3)
      expect(await cy.act(sameGame.roomId, { type: 'mark', cell: 0 })).toMatchObject({ ok: true });
    const { roomId } = await ann.ask('room:create', { game: 'traps', options: { trap } });
    const failure = { code: 'game_failed', message: expect.stringMatching(cause) };
    expect((await ann.act(roomId, { type: 'mark', cell: 0 })).error).toEqual(failure);
    await expect.poll(() => ann.all('room:notice').at(-1)).toEqual({ roomId, ...failure });
    expect(ann.snapshot).toMatchObject({ phase: 'over', result: { reason: 'error' } });
  }
  await expect
    .poll(async () => (await call(arcade.url, 'GET admin/settings')).disabledGames)
    .toEqual(['traps']);
  expect((await call(arcade.url, 'GET admin/games')).installed).toContainEqual(
    expect.objectContaining({ id: 'traps', failure: expect.stringMatching(/TypeError/) }),
  );
  expect((await ann.ask('room:create', { game: 'traps' })).error.code).toBe('game_disabled');
  await bob.act(bystander.roomId, { type: 'mark', cell: 4 });
  await shows(bob, { phase: 'playing', toMove: [0] });

  const mended = altered(traps, (file) => (file.rules.code += '\n'));
  expect(await upload(arcade.url, mended)).toMatchObject({ outcome: 'updated' });
  expect(await ann.ask('room:create', { game: 'traps' })).toMatchObject({ ok: true });
});

test('a tournament whose game cannot start is cancelled, and is not tried for ever', async () => {
  const arcade = await arcadeForTest(...AS_HOST);
  await upload(arcade.url, traps);
  const [host, ...entrants] = await players(arcade.url, 'Host', 'Ann', 'Bob');
  const cup = await openTournament(arcade.url, host, entrants, {
    game: 'traps',
    format: 'knockout',
    options: { trap: 4 },
  });
  await cup.order('start');
  await cup.becomes({ status: 'cancelled' });
});

test('--games installs the good files of a folder, and says why it skips the others', async () => {
  const folder = join(parent, 'folder');
  mkdirSync(folder);
  const twin = altered(good, (file) => (file.manifest.title = 'Twin'));
  const files = { 'a.FGAME': good, 'b.fgame': good.subarray(0, 99), 'c.fgame': twin, 'notes.txt': 'Hello' };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  const arcade = await arcadeForTest('--games', folder);
  expect((await getJson(`${arcade.url}api/v1/games`)).games.slice(5)).toMatchObject([
    { id: 'noughts', title: 'Noughts' },
  ]);
  expect(arcade.output).toMatch(/b\.fgame.*cut short[^]*c\.fgame.*a\.FGAME is the game/);
  await arcade.kill();
  await arcade.restart();
  expect(arcade.output.match(/A game was installed/g)).toHaveLength(1);
});
