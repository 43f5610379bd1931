import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { openGame, readPackage } from '@fairground/sandbox';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SHIPPED } from '../../tests/support/games.ts';
import { must } from '../../tests/support/must.ts';
import type { Figure } from '../realtime/figures.ts';
import type { Table } from './players.ts';

/** Re-runs every match's record, and sets its throws against those that were acknowledged. */
export async function audit(url: string, tables: Table[]): Promise<Figure[]> {
  const breakout = must(readPackage(readFileSync(join(SHIPPED, 'breakout.fgame')))).value;
  const games = [...GAMES, await openGame(breakout)];
  const count = { acked: 0, lost: 0, extra: 0, records: 0, failing: 0 };
  for (const { matchIds, acked } of tables) {
    const thrown = new Set<string>();
    for (const id of matchIds) {
      const verdict = verifyRecord(await (await fetch(`${url}api/v1/matches/${id}`)).json(), games);
      count.records++;
      if (!verdict.holds) count.failing++;
      for (const [at, entry] of verdict.holds ? verdict.record.log.entries() : [])
        if (entry.type === 'action' && entry.seat === 0)
          thrown.add(JSON.stringify([id, at, entry.action.move]));
    }
    count.acked += acked.length;
    count.lost += acked.filter(
      (ack) => !thrown.delete(JSON.stringify([ack.matchId, ack.entry, ack.move])),
    ).length;
    count.extra += thrown.size;
  }
  return [
    { what: 'Actions acknowledged', value: count.acked, unit: '', least: 1 },
    { what: 'Of those, missing from the records or changed', value: count.lost, unit: '', target: 0 },
    {
      what: 'Actions in the records with no acknowledgement, or twice',
      value: count.extra,
      unit: '',
      target: 0,
    },
    { what: 'Records', value: count.records, unit: '' },
    { what: 'Of those, failing verification', value: count.failing, unit: '', target: 0 },
  ];
}
