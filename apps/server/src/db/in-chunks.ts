/** Keeps a statement well under the engines' limits on parameters. */
const ROWS_PER_STATEMENT = 500;

export async function inChunks<Row>(
  rows: Row[],
  query: (chunk: Row[]) => { execute(): Promise<unknown> },
): Promise<void> {
  for (let at = 0; at < rows.length; at += ROWS_PER_STATEMENT)
    await query(rows.slice(at, at + ROWS_PER_STATEMENT)).execute();
}
