import { markedName, type Reply, type Seat } from '@fairground/protocol';

type NamedSeats = readonly Pick<Seat, 'name' | 'kind'>[];

const QUIT = /^(q|quit|exit|close)$/i;

/** Ends a command with one line on standard error and exit code 1. The message says what to do. */
export class Failure extends Error {}

/** For a refusal that the command cannot go on from. */
export function orFail<Fields extends object>(reply: Reply<Fields>): Fields {
  if (!reply.ok) throw new Failure(reply.error.message);
  return reply;
}

/** Whether an answer asks to stop. The end of input does too. */
export function isQuit(answer: string | undefined): boolean {
  return answer === undefined || QUIT.test(answer);
}

export function whenAborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(undefined);
    else signal.addEventListener('abort', () => resolve(undefined), { once: true });
  });
}

/** A bot is marked as one, and players with the same name get their seat's number. */
export function nameOf(seats: NamedSeats, seat: number): string {
  const names = seats.map(markedName);
  const name = names[seat];
  if (name === undefined) return `Seat ${seat + 1}`;
  return names.filter((other) => other === name).length > 1 ? `${name} (${seat + 1})` : name;
}

/** `Ann 2, Ben 1` */
export function describeScores(seats: NamedSeats, scores: readonly number[]): string {
  return scores.map((score, seat) => `${nameOf(seats, seat)} ${score}`).join(', ');
}
