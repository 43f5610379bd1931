import { availableParallelism, cpus, loadavg } from 'node:os';
import { ArcadeProcess } from '../../testing/arcade-process.ts';
import { measureBytes } from './bytes.ts';
import { isMissed, tableRow } from './figures.ts';
import { measureLatency } from './latency.ts';
import { measureSmoothness } from './smoothness.ts';

const PARTS = { latency: measureLatency, smoothness: measureSmoothness, bytes: measureBytes };

const asked = process.argv.slice(2);
if (asked.some((name) => !(name in PARTS))) {
  console.error(`Usage: npm run bench:realtime -- [${Object.keys(PARTS).join('] [')}]`);
  process.exit(1);
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`);
console.log('| Measure | Result | At most |\n| --- | --- | --- |');
const arcade = await ArcadeProcess.start();
try {
  for (const [name, measure] of Object.entries(PARTS)) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    const figures = await measure(arcade);
    figures.push({ what: `Load average after ${name}`, value: loadavg()[0] ?? NaN, unit: '' });
    console.log(figures.map(tableRow).join('\n'));
    if (figures.some(isMissed)) process.exitCode = 1;
  }
} finally {
  await arcade.dispose();
}
