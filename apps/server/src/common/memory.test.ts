import { expect, test } from 'vitest';
import { memoryBudgets } from './memory.ts';

const MB = 1_000_000;

function total(system: number, heap: number) {
  return Object.values(memoryBudgets({ system: system * MB, heap: heap * MB })).reduce((a, b) => a + b) / MB;
}

test('the budgets fit the smaller of a container and the heap', () => {
  expect(total(512, 4000)).toBeCloseTo(260.4);
  expect(total(24_000, 290)).toBeCloseTo(200);
  expect(total(100, 4000)).toBeCloseTo(32);
});
