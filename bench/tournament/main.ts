import { printParts } from '../run.ts';
import { measureRoundRobin } from './round-robin.ts';

const FULL_SIZE = 16;

const bots = Number(process.env.BENCH_BOTS ?? FULL_SIZE);
await printParts('bench:tournament', { 'round-robin': () => measureRoundRobin(bots) }, process.argv.slice(2));
