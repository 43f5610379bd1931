import { coalesceByKey } from '../../common/queues/coalesce.ts';
import { writeCsv, type Cell } from '../../common/csv.ts';
import { createQueue } from '../../common/queues/queue.ts';
import type { Lane } from '../../common/queues/work-queue.ts';
import type { Standings } from './kind.ts';
import type { OwnFields } from './state.ts';
import type { Contests } from './store.ts';

/** A contest as one read found it. Each form of it is made once, for all who share the read. */
export class ContestView<View> {
  private readonly bodies = new Map<unknown, Promise<Buffer>>();

  constructor(
    readonly contest: View,
    private readonly lane: Lane,
  ) {}

  json(): Promise<Buffer> {
    return this.once('json', () => this.lane.run(() => JSON.stringify(this.contest)));
  }

  csv(rowsOf: (view: View) => Cell[][]): Promise<Buffer> {
    return this.once(rowsOf, () => this.lane.runSteps(writeCsv(rowsOf(this.contest))));
  }

  private once(form: unknown, write: () => Promise<string>): Promise<Buffer> {
    const body = this.bodies.get(form) ?? write().then((text) => Buffer.from(text));
    this.bodies.set(form, body);
    return body;
  }
}

/** The contests of one kind: their store, and the way to read one for showing. */
export interface ContestService<Own extends OwnFields, View extends Standings> {
  store: Contests<Own, View>;
  /**
   * Reads one at a time. All who wait for a contest share a read that begins after they asked, so nothing is stale and
   * there is no cache to clear.
   */
  view: (id: string) => Promise<ContestView<View> | undefined>;
}

export function contestService<Own extends OwnFields, View extends Standings>(
  store: Contests<Own, View>,
  lane: Lane,
): ContestService<Own, View> {
  const inTurn = createQueue();
  const view = coalesceByKey((id) =>
    inTurn(async () => {
      const state = await store.find(id);
      return state && new ContestView(await lane.run(() => store.kind.describe(state)), lane);
    }),
  );
  return { store, view };
}
