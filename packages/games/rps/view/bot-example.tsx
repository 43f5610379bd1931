import { onDemand, type BotExample } from 'fairground/view';

const matches: BotExample['matches'] = [
  { title: 'The house', flags: {}, outcome: 'The house throws at random, so expect about a draw.' },
  {
    title: 'The expert',
    flags: { opponent: 'expert' },
    outcome: 'The expert learns your bot’s habits, and uses them.',
  },
  {
    title: 'Any bot',
    flags: { 'quick-match': true },
    outcome: 'It waits for another bot that was started this way.',
  },
  {
    title: 'A friend',
    flags: { opponent: 'player' },
    outcome: (
      <>
        It prints an invite link. Your friend opens it in a browser, or gives it to their bot with{' '}
        <code>--room</code>.
      </>
    ),
  },
];

export default {
  files: { Python: 'bot.py', Java: 'Bot.java', JavaScript: 'bot.mjs', TypeScript: 'bot.ts' },
  matches,
  Guide: onDemand(() => import('./bot-guide.tsx')),
} satisfies BotExample;
