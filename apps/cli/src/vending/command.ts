import { clientSeedSchema } from '@fairground/protocol';
import { Command } from 'commander';
import { serverOption } from '../text/address.ts';
import { parseWith } from '../text/flag.ts';
import { Visit } from '../text/visit.ts';
import { VendingMenu } from './menu.ts';

interface Flags {
  server: URL;
  clientSeed?: string;
  unlisted?: boolean;
}

export function vendingCommand(): Command {
  return new Command('vending')
    .description('play the Lucky Vending Machine as text')
    .addOption(serverOption())
    .option('--client-seed <text>', 'your part in every draw, which is otherwise random', (text) =>
      parseWith(clientSeedSchema, text),
    )
    .option('--unlisted', 'keep the room out of the hall')
    .action(({ server, clientSeed, unlisted }: Flags) =>
      Visit.run(server, (visit) =>
        new VendingMenu(visit, { clientSeed, visibility: unlisted ? 'unlisted' : 'public' }).run(),
      ),
    );
}
