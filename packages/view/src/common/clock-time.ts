const UNITS = /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d+)?)s?)?$/;
const COLONS = /^(?:(\d+):)?(\d+):(\d+(?:\.\d+)?)$/;

/** As `1:05`. */
export function formatTime(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** Milliseconds, from `65`, `65.5`, `1:05` or `1m5s`. Anything else means the start. */
export function parseTime(text: string): number {
  const plain = text.replaceAll(/\s/g, '').toLowerCase();
  const [, hours = 0, minutes = 0, seconds = 0] = UNITS.exec(plain) ?? COLONS.exec(plain) ?? [];
  return Math.round(((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000);
}
