// Imports run one way. Rules match resolved paths, so a relative import is held to them too.
const TESTS = ['\\.test\\.tsx?$', '(^|/)testing/', '^tests/'];

/** The other workspaces that each one may import. */
const MAY_IMPORT = {
  'packages/protocol': [],
  'packages/client': ['packages/protocol'],
  'packages/engine': ['packages/protocol'],
  'packages/view': ['packages/client', 'packages/protocol'],
  'packages/games': ['packages/view', 'packages/engine', 'packages/protocol'],
  'apps/web': ['packages/games', 'packages/view', 'packages/client', 'packages/protocol'],
  'apps/server': ['packages/games', 'packages/engine', 'packages/protocol'],
  'apps/cli': ['apps/server', 'packages/client', 'packages/games', 'packages/engine', 'packages/protocol'],
};

const rules = [
  ...Object.entries(MAY_IMPORT).map(([workspace, allowed]) => ({
    name: `imports-of-${workspace.split('/')[1]}`,
    from: { path: `^${workspace}/`, pathNot: TESTS },
    to: {
      pathNot: [`^(${[workspace, ...allowed].join('|')})/`, 'node_modules/', '^package\\.json$'],
      dependencyTypesNot: ['core'],
    },
  })),
  {
    name: 'no-libraries-in-rules',
    comment: 'A record must re-run alike for ever, whatever a library becomes.',
    from: { path: '^packages/(engine|games)/', pathNot: [...TESTS, '^packages/games/[^/]+/view/'] },
    to: { path: 'node_modules/', pathNot: 'node_modules/(zod|@noble/hashes)/' },
  },
  { name: 'no-cycles', from: {}, to: { circular: true } },
  {
    name: 'no-node-built-ins',
    comment: 'Rules do no I/O, and the rest of these run in a browser.',
    from: { path: '^(packages/|apps/web/src/)', pathNot: TESTS },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'no-test-code-in-the-product',
    from: { pathNot: TESTS },
    to: { path: TESTS, pathNot: 'node_modules/' },
  },
  { name: 'no-unresolved-imports', from: {}, to: { couldNotResolve: true } },
];

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
