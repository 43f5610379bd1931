import { playerSchema } from '@fairground/protocol';
import { z } from 'zod';

/** Each kind of event, and what it carries. It crosses the broker as JSON, so it holds no token. */
const EVENTS = {
  renamed: playerSchema,
  signedOut: z.object({ tokenHashes: z.array(z.string()) }),
  /** A contest of any kind has changed. */
  tournament: z.object({ id: z.string() }),
  /** The admin has changed something. Listeners read the database to learn what. */
  ruled: z.object({}),
  /** The broker was away, so events may have been lost. Listeners should read the database again. */
  missed: z.object({}),
};

type Kind = keyof typeof EVENTS;
type Payload<Of extends Kind> = z.infer<(typeof EVENTS)[Of]>;

const SCHEMAS: { [Of in Kind]: z.ZodType<Payload<Of>> } = EVENTS;

/** Tells every node, this one first, of a change that is already stored. */
export class EventBus {
  /** Sends an event to the other nodes, where there are any. */
  forward: ((kind: string, payload: unknown) => void) | undefined;
  private readonly listeners: [kind: string, listener: (payload: unknown) => void][] = [];

  on<Of extends Kind>(kind: Of, listener: (payload: Payload<Of>) => void): void {
    this.listeners.push([kind, (payload) => listener(SCHEMAS[kind].parse(payload))]);
  }

  publish<Of extends Kind>(kind: Of, payload: Payload<Of>): void {
    this.deliver(kind, payload);
    this.forward?.(kind, payload);
  }

  /** Calls this node's listeners only. A kind that only a newer node knows has none. */
  deliver(kind: string, payload: unknown): void {
    for (const [wanted, listener] of this.listeners) if (wanted === kind) listener(payload);
  }
}
