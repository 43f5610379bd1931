import { expect, test } from 'vitest';
import { backupName, DAY_MS, surplusOf } from './folder.ts';

/** The times that are left after a backup and a rotation at each of these. */
function keptAfter(times: number[]) {
  let files = [];
  for (const at of times) {
    files.unshift({ name: backupName(at), at });
    const surplus = surplusOf(files);
    files = files.filter((file) => !surplus.includes(file));
  }
  return files.map(({ at }) => at);
}

const days = (count) => Array.from({ length: count }, (_, day) => day * DAY_MS);

test('daily backups leave each of the last seven days, and one of each of the last five weeks', () => {
  expect(keptAfter(days(101)).map((at) => at / DAY_MS)).toEqual([
    100, 99, 98, 97, 96, 95, 94, 91, 84, 77, 70,
  ]);
});

test('many backups in one day push out no earlier day', () => {
  const burst = Array.from({ length: 50 }, (_, minute) => 6 * DAY_MS + (minute + 1) * 60_000);
  expect(keptAfter([...days(7), ...burst])).toEqual([...days(7), ...burst.slice(-3)].reverse());
});
