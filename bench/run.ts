import { availableParallelism, cpus, loadavg } from 'node:os';
import { ArcadeProcess } from '../tests/support/arcade-process.ts';
import { isMissed, tableRow, type Figure } from './realtime/figures.ts';

/** Runs the parts that are asked for, or all, and prints their figures as a table. A missed target is exit code 1. */
export async function printParts(
  script: string,
  parts: Record<string, () => Promise<Figure[]>>,
  asked: string[],
): Promise<void> {
  if (asked.some((name) => !(name in parts))) {
    console.error(`Usage: npm run ${script} -- [${Object.keys(parts).join('] [')}]`);
    process.exit(1);
  }

  console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}\n`);
  console.log('| Measure | Result | Target |\n| --- | --- | --- |');
  for (const [name, measure] of Object.entries(parts)) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    const figures = await measure();
    figures.push({ what: `Load average after ${name}`, value: loadavg()[0] ?? NaN, unit: '' });
    console.log(figures.map(tableRow).join('\n'));
    if (figures.some(isMissed)) process.exitCode = 1;
  }
}

type Part = (arcade: ArcadeProcess) => Promise<Figure[]>;

/** Runs the parts that the command line names, each against a new server. */
export function runBenchmark(script: string, parts: Record<string, Part>): Promise<void> {
  const served = Object.entries(parts).map(([name, measure]): [string, () => Promise<Figure[]>] => [
    name,
    () => ArcadeProcess.start().then((arcade) => measure(arcade).finally(() => arcade.dispose())),
  ]);
  return printParts(script, Object.fromEntries(served), process.argv.slice(2));
}
