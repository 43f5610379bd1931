/** The variables that give a Node.js process a date which is this far ahead. Its timers run as usual. */
export function clockAhead(ms: number) {
  const script = `const now = Date.now; Date.now = () => now() + ${ms};`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(script)}` };
}
