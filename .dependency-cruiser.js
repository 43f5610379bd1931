// Imports run one way. Rules match resolved paths, so a relative import is held to them too.
const TESTS = ['\\.test\\.tsx?$', '(^|/)testing/', '^tests/'];

/** A game's folder. The files beside these folders are the catalog. */
const GAME = '^packages/games/([^/]+)/';
const LIBRARY = 'node_modules/';

/** The other workspaces that each one may import. */
const MAY_IMPORT = {
  'packages/protocol': [],
  'packages/client': ['packages/protocol'],
  'packages/engine': ['packages/protocol'],
  'packages/sandbox': ['packages/engine', 'packages/protocol'],
  'packages/view': ['packages/client', 'packages/protocol'],
  'packages/games': ['packages/view', 'packages/engine', 'packages/protocol'],
  'packages/sdk': ['packages/games', 'packages/client', 'packages/protocol'],
  'apps/web': ['packages/games', 'packages/view', 'packages/client', 'packages/protocol'],
  'apps/server': ['packages/games', 'packages/sandbox', 'packages/engine', 'packages/protocol'],
  'apps/cli': [
    'apps/server',
    'packages/client',
    'packages/games',
    'packages/sandbox',
    'packages/engine',
    'packages/protocol',
  ],
};

const rules = [
  ...Object.entries(MAY_IMPORT).map(([workspace, allowed]) => ({
    name: `imports-of-${workspace.split('/')[1]}`,
    from: { path: `^${workspace}/`, pathNot: '\\.config\\.ts$' },
    to: {
      pathNot: [`^(${[workspace, ...allowed].join('|')})/`, LIBRARY, '^package\\.json$'],
      dependencyTypesNot: ['core'],
    },
  })),
  { name: 'no-cycles', from: {}, to: { circular: true } },
  { name: 'no-cycles-between-folders', scope: 'folder', from: {}, to: { circular: true } },
  {
    name: 'no-rules-in-the-browser',
    comment: 'Rules hold what players must not know. A view is found by its id, so each counts as a start.',
    from: { path: ['^(apps/web|packages/sdk)/src/', `${GAME}view/`] },
    to: { path: [`${GAME}rules/`, '^packages/games/index\\.ts$'], reachable: true },
  },
  {
    name: 'games-use-the-entry-points',
    comment: 'A built-in game gets no more than an outside author does.',
    from: { path: GAME, pathNot: `${GAME}view/` },
    to: { pathNot: ['^packages/games/$1/(?!view/)', '^packages/engine/src/game-api\\.ts$'] },
  },
  {
    name: 'views-use-the-entry-points',
    from: { path: `${GAME}view/` },
    to: {
      pathNot: [
        '^packages/games/$1/',
        '^packages/engine/src/game-api\\.ts$',
        '^packages/view/src/index\\.ts$',
        `${LIBRARY}(@types/)?react/`,
      ],
    },
  },
  {
    name: 'games-come-from-the-catalog',
    comment: 'The SDK is not part of the platform: it publishes the types of the built-in games.',
    from: { path: '^(apps|packages/(protocol|engine|client|view))/' },
    to: { path: GAME },
  },
  {
    name: 'no-libraries-in-rules',
    comment: 'A record must re-run alike for ever, whatever a library becomes.',
    from: { path: '^packages/engine/' },
    to: { path: LIBRARY, pathNot: `${LIBRARY}zod/` },
  },
  {
    name: 'no-node-built-ins',
    comment: 'Rules do no I/O, and the rest of these run in a browser.',
    from: { path: '^(packages/|apps/web/src/)', pathNot: '^packages/sandbox/src/(?!guest/)' },
    to: { dependencyTypes: ['core'] },
  },
  { name: 'no-test-code-in-the-product', from: {}, to: { path: TESTS, pathNot: LIBRARY } },
  { name: 'no-unresolved-imports', from: {}, to: { couldNotResolve: true } },
];

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    // Tests may import anything.
    doNotFollow: { path: [LIBRARY, ...TESTS] },
    // Example bots are programs of their own.
    exclude: { path: `${GAME}examples/` },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
