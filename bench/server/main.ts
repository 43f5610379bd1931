import { Command, Option } from 'commander';
import { z } from 'zod';
import { parseWith } from '../../apps/cli/src/common/flags.ts';
import { printParts } from '../run.ts';
import { measureCapacity, measureScaling, measureThrows } from './capacity.ts';
import { HEAPS, measureNeighbours, NEIGHBOURS } from './neighbours/cases.ts';
import { compare } from './paired.ts';
import { prepareRival } from './rival.ts';
import { soak } from './soak.ts';

const PAIRED = ['rooms', 'dense', 'crowd', 'unpacked'];
const USUAL = [...PAIRED, 'capacity', 'throws', 'scaling', 'hall'];

const command = new Command('npm run bench --')
  .argument('[cases...]', `out of ${USUAL.join(', ')}, neighbours and soak; by default, all but the last two`)
  .option(
    '--runs <count>',
    'new pairs of servers for each comparison',
    (text) => parseWith(z.int().min(1).max(20), Number(text)),
    3,
  )
  .option(
    '--scale <share>',
    'shrinks every load, for a quick look',
    (text) => parseWith(z.number().gt(0).max(1), Number(text)),
    1,
  )
  .addOption(new Option('--only <names...>', 'some of the neighbours').choices(Object.keys(NEIGHBOURS)))
  .addOption(new Option('--heap <size>', 'one heap for the neighbours, in MB').choices(Object.keys(HEAPS)))
  .parse();
const { runs, scale, only, heap } = command.opts<{
  runs: number;
  scale: number;
  only?: string[];
  heap?: string;
}>();
const asked = command.args.length > 0 ? command.args : USUAL;
const rooms = { players: Math.ceil(scale * 200), spectators: 0 };
const crowd = { players: 1, spectators: Math.ceil(scale * 1000) };

const parts = {
  rooms: () => compare(`${rooms.players} rooms`, rooms, runs, { cpu: 0.7, rss: 1, bytes: 0.12 }),
  dense: () => compare(`${rooms.players} rooms, every frame`, { ...rooms, sparse: false }, runs, {}),
  crowd: () => compare(`${crowd.spectators} spectators`, crowd, runs, { cpu: 0.4, rss: 1, bytes: 0.12 }),
  unpacked: () => compare(`${crowd.spectators} spectators, no packs`, { ...crowd, packs: false }, runs, {}),
  capacity: () => measureCapacity(scale),
  throws: () => measureThrows(scale),
  scaling: () => measureScaling(scale),
  hall: () => import('./hall.ts').then(({ measureHall }) => measureHall()),
  neighbours: () =>
    measureNeighbours(only ?? Object.keys(NEIGHBOURS), heap ? [heap] : Object.keys(HEAPS), scale),
  soak: () => soak(scale),
};

if (asked.some((name) => PAIRED.includes(name))) await prepareRival();
await printParts('bench', parts, asked);
