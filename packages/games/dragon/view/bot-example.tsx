import { onDemand, type BotExample } from 'fairground/view';

export default {
  files: { Python: 'explorer.py', Java: 'Explorer.java', JavaScript: 'explorer.mjs' },
  matches: [
    {
      title: 'Live, in the arcade',
      flags: {},
      outcome: 'It flies until no egg is left, or its life runs out.',
    },
  ],
  Guide: onDemand(() => import('./bot-guide.tsx')),
} satisfies BotExample;
