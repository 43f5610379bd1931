// Puts what QuickJS throws into words that a beginner can act on.
import { LIMITS } from '@fairground/protocol';

const USE_THE_SEED =
  "Use random(stream), with createStream(seed, 'dice') in your state, so that a match can be replayed.";

/** Runs before a game's own code. It takes away all that could make two runs of one match differ. */
export const PRELUDE = `{
  const forbid = (message) => function () { throw new Error(message); };
  const clock = forbid('Rules cannot use the clock (Date), since a replay must give the same result. Count ticks or turns in your state.');
  globalThis.Date = Object.assign(clock, { now: clock });
  Math.random = forbid(${JSON.stringify(`Rules cannot use Math.random. ${USE_THE_SEED}`)});
  delete globalThis.WeakRef;
  delete globalThis.FinalizationRegistry;
  const write = globalThis.hostLog;
  const show = (value) => (typeof value === 'object' ? JSON.stringify(value) : String(value));
  const log = (...values) => void write?.(values.map(show).join(' '));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };
}`;

export const TOO_SLOW = `The rules ran for more than ${LIMITS.gameCallMs} ms without an answer. Look for a loop that never ends.`;
export const TOO_DEEP =
  'The rules went too deep (stack overflow). Look for a function that calls itself for ever.';
const TOO_MUCH_MEMORY = `The rules ran out of memory (${LIMITS.gameMemoryBytes / 1024 / 1024} MB). Look for a list that grows for ever.`;

const MISSING: [names: RegExp, advice: string][] = [
  [/^(fetch|XMLHttpRequest|WebSocket)$/, 'Rules cannot use the network.'],
  [/^(require|process|Deno|Bun|__dirname)$/, 'Rules cannot use files or the system.'],
  [
    /^(setTimeout|setInterval|performance|requestAnimationFrame)$/,
    'Rules cannot use the clock. Count ticks or turns in your state.',
  ],
  [/^crypto$/, USE_THE_SEED],
  [
    /^(window|document|localStorage|alert)$/,
    'Rules run on the server, where there is no page. Draw in the view.',
  ],
  [/^structuredClone$/, 'Copy with JSON.parse(JSON.stringify(value)).'],
];

export function explain(name: string, message: string): string {
  if (name === 'InternalError' && message === 'interrupted') return TOO_SLOW;
  if (message === 'stack overflow') return TOO_DEEP;
  if (message === 'out of memory' || message === 'string too long') return TOO_MUCH_MEMORY;
  if (/^cannot read property of/.test(message))
    return `${name}: ${message}. Look for a misspelt name before a [, or a refuse() without 'invalid_action'.`;
  const [, missing = ''] = /^'?(\w+)'? is not defined$/.exec(message) ?? [];
  const advice = MISSING.find(([names]) => names.test(missing))?.[1];
  return [name === 'Error' ? '' : `${name}:`, advice ? `${message}.` : message, advice]
    .filter(Boolean)
    .join(' ');
}
