export { checkPackage, type CheckReport } from './check/check.ts';
export { randomValue } from './check/random-value.ts';
export { readManifest } from './manifest-reader.ts';
export {
  locate,
  readPackage,
  writePackage,
  type GamePackage,
  type Origins,
  type Script,
} from './package-file.ts';
export { Sandbox } from './sandbox.ts';
export { openGame, sandboxedGame } from './sandboxed-game.ts';
export { expectValid } from './rules-client.ts';
