export interface WorkerSetup {
  file: string;
  /** Given to the one connection that writes, which holds it for as long as its process lives. */
  lockFile: string | undefined;
}

export interface Statement {
  sql: string;
  parameters: readonly unknown[];
  /** The statement is run this many times, each with the next equal share of the parameters. */
  runs?: number;
}

/** Those `before` it are run first, and only their errors are answered. */
export type WorkerRequest = (Statement & { before?: Statement[] }) | 'close';

export type WorkerReply<Row> =
  { rows: Row[]; changes: number } | { error: { code: string; message: string } };
