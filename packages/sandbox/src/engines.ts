// Instances of QuickJS, each with a WebAssembly memory of its own. Nothing is loaded until one is wanted.
import { LIMITS } from '@fairground/protocol';
import type { QuickJSWASMModule } from 'quickjs-emscripten-core';

const PAGE_BYTES = 65_536;
/** The least that this build of QuickJS accepts. A page takes no memory until it is written to. */
const INITIAL_PAGES = 256;

/** V8 compiles each function of a WebAssembly module on its first call, which would count against a game's first call. */
const WARM_UP = [
  'const list = [{ a: 1.5, b: "text" }, [3, 1, 2].sort((a, b) => a - b)]; class A { x = 1 }; for (const { a } of list) new A();',
  'JSON.parse(JSON.stringify({ ...[1.5, "text", null], c: Array.from({ length: 3 }, (_, at) => `${at}`).flatMap((x) => [x]) }))',
  'Object.entries(new Proxy({}, {})).map(String).join().split(/,/u); new Map([[1, 2]]); new WeakMap(); new DataView(new Uint8Array(8).buffer)',
  'try { null.a } catch (error) { error.stack }',
];

let compiled: Promise<WebAssembly.Module> | undefined;
let spare: QuickJSWASMModule | undefined;
let preparing: Promise<void> | undefined;

async function createEngine(): Promise<QuickJSWASMModule> {
  const { newQuickJSWASMModuleFromVariant, newVariant } = await import('quickjs-emscripten-core');
  const { default: variant } = await import('@jitl/quickjs-wasmfile-release-sync');
  const isFirst = !compiled;
  compiled ??= import('./wasm.ts').then(({ default: bytes }) => WebAssembly.compile(bytes));
  // QuickJS's own memory limit does not hold in this build, and this maximum does.
  const wasmMemory = new WebAssembly.Memory({
    initial: INITIAL_PAGES,
    maximum: LIMITS.gameMemoryBytes / PAGE_BYTES,
  });
  const engine = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmModule: await compiled, wasmMemory }),
  );
  for (const code of isFirst ? WARM_UP : []) {
    await new Promise(setImmediate);
    engine.evalCode(`${code}; 0`);
  }
  return engine;
}

/** Resolves once `takeEngine` has one to give. */
export function prepareEngine(): Promise<void> {
  if (spare) return Promise.resolve();
  preparing ??= createEngine()
    .then((engine) => void (spare = engine))
    .finally(() => (preparing = undefined));
  return preparing;
}

/** Making an engine cannot be done in the middle of a tick, so one is always kept ready. */
export function takeEngine(): QuickJSWASMModule | undefined {
  const engine = spare;
  spare = undefined;
  // Whoever needs the next one awaits it, and so hears of a failure.
  prepareEngine().catch(() => undefined);
  return engine;
}
