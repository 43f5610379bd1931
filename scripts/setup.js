// Installs what is missing and, with --build, rebuilds what is stale. --types adds the SDK's declarations.
// It runs before any package is there.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUILD_OUTPUTS = ['dist/fairground.js', 'dist/web/index.html'];

function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** `engines` lists ranges such as `^22.12.0`, which end with their major version, and a last one such as `>=24.0.0`. */
function requireNode() {
  const { node } = process.versions;
  const ranges = [...readJson('package.json').engines.node.matchAll(/(\^|>=)((\d+)[\d.]*)/g)];
  const isSupported = ranges.some(
    ([, sign, oldest, major]) =>
      node.localeCompare(oldest, 'en', { numeric: true }) >= 0 &&
      (sign === '>=' || node.startsWith(`${major}.`)),
  );
  if (isSupported) return;
  const newest = ranges[ranges.length - 1][3];
  const names = ranges.map(([range]) => range).join(', ');
  console.error(
    `Fairground does not run on Node.js ${node} (it needs ${names}). Install Node.js ${newest} or newer, and run the same command again.`,
  );
  process.exit(1);
}

/**
 * npm silently leaves out a package's native code if the Node.js of that day was too old for it, or if it installed for
 * another kind of computer. Of the builds for this kind, which differ in their C library, one must be there.
 */
function hasNativeCode(folder, packages) {
  const builds = Object.keys(packages[folder].optionalDependencies ?? {})
    .map((name) => {
      const nested = `${folder}/node_modules/${name}`;
      return nested in packages ? nested : folder.replace(/(.*node_modules\/).*/, `$1${name}`);
    })
    .filter(
      (path) => packages[path]?.os?.includes(process.platform) && packages[path].cpu?.includes(process.arch),
    );
  return builds.length === 0 || builds.some((path) => existsSync(join(path, 'package.json')));
}

function isInstalled() {
  const { packages } = readJson('package-lock.json');
  return Object.entries(packages).every(([folder, locked]) => {
    if (!folder.includes('node_modules/') || locked.optional) return true;
    const manifest = join(folder, 'package.json');
    if (!existsSync(manifest)) return false;
    return locked.link || (readJson(manifest).version === locked.version && hasNativeCode(folder, packages));
  });
}

/** A folder's own date counts too: it is all that a deleted file leaves behind. */
function changedSince(path, time) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats !== undefined && stats.mtimeMs > time;
  const names = readdirSync(path);
  // Tools write their caches to node_modules, and so touch the folder that holds it.
  if (stats.mtimeMs > time && !names.includes('node_modules')) return true;
  return names.some((name) => name !== 'node_modules' && changedSince(join(path, name), time));
}

function isBuilt() {
  if (!BUILD_OUTPUTS.every((path) => existsSync(path))) return false;
  const builtAt = Math.min(...BUILD_OUTPUTS.map((path) => statSync(path).mtimeMs));
  const inputs = readFileSync('.dockerignore', 'utf8').match(/(?<=^!)\S+/gm);
  return !inputs.some((path) => changedSince(path, builtAt));
}

/** Progress goes to standard error, which keeps the output of `npm pack` to the tarball's name. */
function run(task, command, args, options = {}) {
  console.error(`${task} ...`);
  const { status } = spawnSync(command, args, { stdio: ['ignore', process.stderr, 'inherit'], ...options });
  if (status === 0) return;
  console.error(`${task} failed. Fix the error above, and run the same command again.`);
  process.exit(1);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
requireNode();

if (!isInstalled()) {
  // The flags undo what the calling npm hands down: NODE_ENV=production, and the -g of a global install from git.
  // The shell is for Windows, where npm is a batch file.
  const install = 'npm ci --ignore-scripts --include=dev --no-global --location=project --no-dry-run';
  run('Installing packages', install, [], { shell: true });
}
if (process.argv.includes('--build') && !isBuilt()) run('Building', process.execPath, ['scripts/build.js']);
// A build empties dist/, so declarations that are there are as fresh as it is.
if (process.argv.includes('--types') && !existsSync('dist/types/sdk/src/index.d.ts'))
  run('Writing types', process.execPath, ['scripts/types.js']);
