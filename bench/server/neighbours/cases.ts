import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isMissed, type Figure } from '../../realtime/figures.ts';
import { MeasuredServer } from '../measured.ts';
import * as http from './http-cases.ts';
import { roster } from './login-cases.ts';
import * as rooms from './room-cases.ts';
import * as tournaments from './tournament-cases.ts';
import { runTrial } from './trial.ts';
import { Visitors, WAIT_CODES, type Case, type Load } from './visitors.ts';

export const NEIGHBOURS: Record<string, Case> = {
  record: http.unreadRecord,
  experts: rooms.expertRooms,
  asteroids: rooms.asteroidsRooms,
  results: tournaments.finishedRoundRobin,
  'long-matches': rooms.longExpertMatches,
  restarts: rooms.dragonRestarts,
  'dragon-attack': tournaments.dragonScoreAttack,
  start: rooms.manyOpenRooms,
  watchers: rooms.jsonWatchers,
  keys: rooms.franticKeys,
  packets: rooms.packetFlood,
  flood: http.requestFlood,
  pupils: rooms.pupils,
  'round-robin': tournaments.roundRobin,
  'score-attack': tournaments.asteroidsScoreAttack,
  roster,
};

/** Node's flags for each size of heap. */
export const HEAPS: Record<string, string[]> = { default: [], 256: ['--max-old-space-size=256'] };

async function setUp(spec: Case, folder: string, scale: number): Promise<Load> {
  const server = await MeasuredServer.serve(folder, { flags: ['--no-rate-limit'] });
  const visitors = new Visitors(server.url, scale);
  try {
    const load = await spec.setUp(visitors);
    const wrong = [...visitors.stats.errors.keys()].filter((code) => !WAIT_CODES.includes(code));
    if (wrong.length > 0) throw new Error(`The set-up was refused: ${wrong.join(', ')}`);
    return load;
  } finally {
    visitors.leave();
    await server.stop();
  }
}

/** Sets each case up once, and runs it on a copy of that data with each heap. */
export async function measureNeighbours(names: string[], heaps: string[], scale: number): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, spec] of Object.entries(NEIGHBOURS).filter(([name]) => names.includes(name))) {
    const root = mkdtempSync(join(tmpdir(), 'fairground-'));
    try {
      const load = await setUp(spec, join(root, 'set-up'), scale);
      for (const heap of heaps) {
        const folder = join(root, heap);
        cpSync(join(root, 'set-up'), folder, { recursive: true });
        const found = await runTrial(spec, load, { folder, nodeFlags: HEAPS[heap] ?? [], scale });
        const missed = found.filter(isMissed).map(({ what }) => what);
        console.error(
          `${spec.title}, ${heap} heap: ${missed.length > 0 ? `missed ${missed.join('; ')}` : 'holds'}`,
        );
        figures.push(
          ...found.map((figure) => ({ ...figure, what: `${name}, ${heap} heap: ${figure.what}` })),
        );
      }
    } finally {
      rmSync(root, { recursive: true, force: true });
    }
  }
  return figures;
}
