import { createExpert } from '../../packages/games/rps/rules/house/expert.ts';
import { LETTERS } from '../../packages/games/rps/rules/house/history.ts';
import { anyMove } from './bots/bot.ts';
import { seeded } from './match.ts';

/** Enough matches at once for their memory to stand out from the heap's noise. */
const MATCHES = 10;
const STAGES = [1000, 2000, 9000, 10_000];

export interface Cost {
  from: number;
  to: number;
  msPerMove: number;
  bytesPerMatch: number;
}

function liveBytes(): number {
  if (!globalThis.gc) throw new Error('Measuring memory needs node --expose-gc.');
  // Array buffers are released a collection late.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Processor time and retained memory, through matches of the greatest length against random play. */
export function measureCost(): Cost[] {
  const random = seeded('cost', 'both');
  const before = liveBytes();
  const matches = Array.from({ length: MATCHES }, () => ({
    choose: createExpert(),
    history: { player: '', house: '' },
  }));
  return STAGES.map((to, stage) => {
    const from = STAGES[stage - 1] ?? 0;
    const start = process.cpuUsage();
    for (const { choose, history } of matches) {
      while (history.house.length < to) {
        history.house += LETTERS.charAt(choose(random, history));
        history.player += LETTERS.charAt(anyMove(random));
      }
    }
    const { user, system } = process.cpuUsage(start);
    const msPerMove = (user + system) / 1000 / (to - from) / MATCHES;
    return { from, to, msPerMove, bytesPerMatch: (liveBytes() - before) / matches.length };
  });
}
