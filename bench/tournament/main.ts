import { printParts } from '../run.ts';
import { measureRoundRobin, runnerBots, sdkBots } from './round-robin.ts';

const FULL_SIZE = 16;

const bots = Number(process.env.BENCH_BOTS ?? FULL_SIZE);
await printParts(
  'bench:tournament',
  { sdk: () => measureRoundRobin(bots, sdkBots), runners: () => measureRoundRobin(bots, runnerBots) },
  process.argv.slice(2),
);
