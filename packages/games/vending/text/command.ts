import { defineCommand } from 'fairground/game';
import { clientSeedSchema } from '../spec.ts';
import { VendingMenu } from './menu.ts';

export default defineCommand({
  name: 'vending',
  description: 'play the Lucky Vending Machine as text',
  flags: {
    clientSeed: {
      value: 'text',
      help: 'your part in every draw, which is otherwise random',
      schema: clientSeedSchema.optional(),
    },
    unlisted: { help: 'keep the room out of the hall' },
  },
  async run(host, { clientSeed, unlisted }) {
    const arcade = await host.connect();
    await new VendingMenu(host.terminal, arcade, {
      clientSeed,
      visibility: unlisted ? 'unlisted' : 'public',
    }).run();
  },
});
