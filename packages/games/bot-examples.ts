// Apart from views.ts, which is in the hall's first load.
import type { BotExample } from 'fairground/view';

const EXAMPLES = import.meta.glob<BotExample>('./*/view/bot-example.tsx', { eager: true, import: 'default' });

export function findBotExample(game: string): BotExample | undefined {
  return EXAMPLES[`./${game}/view/bot-example.tsx`];
}
