export interface WorkerSetup {
  file: string;
  /** Given to the one connection that writes, which holds it for as long as its process lives. */
  lockFile: string | undefined;
}

export type WorkerRequest = { sql: string; parameters: readonly unknown[] } | 'close';

export type WorkerReply<Row> =
  { rows: Row[]; changes: number } | { error: { code: string; message: string } };
