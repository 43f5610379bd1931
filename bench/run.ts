import { availableParallelism, cpus, loadavg } from 'node:os';
import { ArcadeProcess } from '../testing/arcade-process.ts';
import { isMissed, tableRow, type Figure } from './realtime/figures.ts';

type Part = (arcade: ArcadeProcess) => Promise<Figure[]>;

/** Runs the parts that the command line names, or all, each against a new server. A missed target is exit code 1. */
export async function runBenchmark(script: string, parts: Record<string, Part>): Promise<void> {
  const asked = process.argv.slice(2);
  if (asked.some((name) => !(name in parts))) {
    console.error(`Usage: npm run ${script} -- [${Object.keys(parts).join('] [')}]`);
    process.exit(1);
  }

  console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`);
  console.log('| Measure | Result | At most |\n| --- | --- | --- |');
  for (const [name, measure] of Object.entries(parts)) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    const arcade = await ArcadeProcess.start();
    const figures = await measure(arcade).finally(() => arcade.dispose());
    figures.push({ what: `Load average after ${name}`, value: loadavg()[0] ?? NaN, unit: '' });
    console.log(figures.map(tableRow).join('\n'));
    if (figures.some(isMissed)) process.exitCode = 1;
  }
}
