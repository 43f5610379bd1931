import { onDemand, type BotExample } from 'fairground/view';

export default {
  files: { Python: 'guesser.py', Java: 'Guesser.java', JavaScript: 'guesser.mjs' },
  matches: [{ title: 'Live, in the arcade', flags: {}, outcome: 'It makes its guesses, and exits.' }],
  Guide: onDemand(() => import('./bot-guide.tsx')),
} satisfies BotExample;
