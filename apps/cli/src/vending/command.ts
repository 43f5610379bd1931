import { clientSeedSchema } from '@fairground/games/vending/spec.ts';
import { Command } from 'commander';
import { joinCodeOption, serverOption, type Arcade } from '../text/address.ts';
import { parseWith } from '../text/flag.ts';
import { Visit } from '../text/visit.ts';
import { VendingMenu } from './menu.ts';

interface Flags extends Arcade {
  clientSeed?: string;
  unlisted?: boolean;
}

export function vendingCommand(): Command {
  return new Command('vending')
    .description('play the Lucky Vending Machine as text')
    .addOption(serverOption())
    .addOption(joinCodeOption())
    .option('--client-seed <text>', 'your part in every draw, which is otherwise random', (text) =>
      parseWith(clientSeedSchema, text),
    )
    .option('--unlisted', 'keep the room out of the hall')
    .action(({ clientSeed, unlisted, ...arcade }: Flags) =>
      Visit.run(arcade, (visit) =>
        new VendingMenu(visit, { clientSeed, visibility: unlisted ? 'unlisted' : 'public' }).run(),
      ),
    );
}
