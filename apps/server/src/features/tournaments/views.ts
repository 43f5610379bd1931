import type { Tournament, TournamentSheet } from '@fairground/protocol';
import { coalesceByKey } from '../../common/coalesce.ts';
import { createQueue } from '../../common/queue.ts';
import type { Lane } from '../../common/work-queue.ts';
import { csvOf } from './csv.ts';
import { describe } from './describe.ts';
import type { Tournaments } from './store.ts';

/** A tournament as one read found it. Each form of it is made once, for all who share the read. */
export class TournamentView {
  private readonly bodies = new Map<string, Promise<Buffer>>();

  constructor(
    readonly tournament: Tournament,
    private readonly lane: Lane,
  ) {}

  json(): Promise<Buffer> {
    return this.once('json', () => this.lane.run(() => JSON.stringify(this.tournament)));
  }

  csv(sheet: TournamentSheet): Promise<Buffer> {
    return this.once(sheet, () => this.lane.runSteps(csvOf(this.tournament, sheet)));
  }

  private once(form: string, write: () => Promise<string>): Promise<Buffer> {
    const body = this.bodies.get(form) ?? write().then((text) => Buffer.from(text));
    this.bodies.set(form, body);
    return body;
  }
}

export type ViewTournament = (id: string) => Promise<TournamentView | undefined>;

/**
 * Reads tournaments for routes and feeds, one at a time. All who wait for one share a read that begins after they
 * asked, so nothing is stale and there is no cache to clear.
 */
export function tournamentViews(tournaments: Tournaments, lane: Lane): ViewTournament {
  const inTurn = createQueue();
  return coalesceByKey((id) =>
    inTurn(async () => {
      const state = await tournaments.find(id);
      return state && new TournamentView(await lane.run(() => describe(state)), lane);
    }),
  );
}
