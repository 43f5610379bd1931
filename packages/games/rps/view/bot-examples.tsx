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

const Guide = onDemand(() => import('./bot-guide.tsx'));

export const botExamples: BotExample[] = [
  { title: 'Python', file: 'bot.py', needs: 'It needs Python 3.' },
  {
    title: 'Java',
    file: 'Bot.java',
    needs: 'It needs a JDK, version 11 or newer. There is no step to compile it.',
  },
  {
    title: 'TypeScript',
    file: 'bot.ts',
    needs:
      'It needs nothing more: the runner drops the types, without checking them. Plain JavaScript works too.',
  },
].map((example) => ({ ...example, matches, Guide }));
