/** What must be installed for each language of the starters, as a sentence. */
export const NEEDS: Partial<Record<string, string>> = {
  Python: 'It needs Python 3.8 or newer.',
  Java: 'It needs a JDK, version 11 or newer. There is no step to compile it.',
  JavaScript: 'It needs only Node.js.',
  TypeScript: 'It needs only Node.js: the runner drops the types, without checking them.',
};

/** What the commands call a bot of a game that has no starter. */
export const OWN_FILES: Record<string, string> = {
  Python: 'mybot.py',
  Java: 'MyBot.java',
  JavaScript: 'mybot.mjs',
};
