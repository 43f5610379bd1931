import { playerSchema } from '@fairground/protocol';
import { z } from 'zod';

/** Each kind of news, and what it carries. It crosses the broker as JSON, so it holds no token. */
const NEWS = {
  renamed: playerSchema,
  signedOut: z.object({ tokenHash: z.string() }),
  tournament: z.object({ id: z.string() }),
  /** The admin has done something. What, the database says. */
  ruled: z.object({}),
  /** The broker was away, so news may have been lost. Whoever depends on it should read the database again. */
  missed: z.object({}),
};

type Kind = keyof typeof NEWS;
type Item<Of extends Kind> = z.infer<(typeof NEWS)[Of]>;

const SCHEMAS: { [Of in Kind]: z.ZodType<Item<Of>> } = NEWS;

/** Tells every node, this one first, of a change that is already stored. */
export class News {
  /** Carries news to the other nodes, where there are any. */
  spread: ((kind: string, item: unknown) => void) | undefined;
  private readonly listeners: [kind: string, hear: (item: unknown) => void][] = [];

  on<Of extends Kind>(kind: Of, listener: (item: Item<Of>) => void): void {
    this.listeners.push([kind, (item) => listener(SCHEMAS[kind].parse(item))]);
  }

  tell<Of extends Kind>(kind: Of, item: Item<Of>): void {
    this.hear(kind, item);
    this.spread?.(kind, item);
  }

  /** For this node alone. A kind that only a newer node knows has no listener. */
  hear(kind: string, item: unknown): void {
    for (const [wanted, hear] of this.listeners) if (wanted === kind) hear(item);
  }
}
