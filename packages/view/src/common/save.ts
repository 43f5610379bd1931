/** How long a download has to begin before its data is let go. */
const SAVE_MS = 60_000;

/** Downloads what a plain link cannot fetch, since it would carry no token and no join code. */
export function save(blob: Blob, download: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVE_MS);
}
