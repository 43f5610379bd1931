import { onDemand, type BotExample } from 'fairground/view';

export default {
  files: { Python: 'pilot.py', Java: 'Pilot.java', JavaScript: 'pilot.mjs' },
  matches: [{ title: 'Live, in the arcade', flags: {}, outcome: 'It flies until its lives run out.' }],
  Guide: onDemand(() => import('./bot-guide.tsx')),
} satisfies BotExample;
