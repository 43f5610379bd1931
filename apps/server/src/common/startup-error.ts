/** A reason not to start that the host can mend. Its message is one line, and says what to do. */
export class StartupError extends Error {}

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}
