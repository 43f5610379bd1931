import { onDemand, type BotExample } from 'fairground/view';

export default {
  files: { Python: 'gunner.py', Java: 'Gunner.java', JavaScript: 'gunner.mjs' },
  matches: [{ title: 'Live, in the arcade', flags: {}, outcome: 'It plays until its ships run out.' }],
  Guide: onDemand(() => import('./bot-guide.tsx')),
} satisfies BotExample;
