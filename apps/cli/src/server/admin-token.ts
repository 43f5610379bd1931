import { parseSettings, readAdminToken, StartupError } from '@fairground/server';
import { Command } from 'commander';
import { Failure } from 'fairground/game';

async function print({ dataDir, databaseUrl }: Record<string, string | undefined>): Promise<void> {
  try {
    const settings = parseSettings({ 'data-dir': dataDir, 'database-url': databaseUrl }, process.env);
    console.log(await readAdminToken(settings, { folder: new URL('.', import.meta.url) }));
  } catch (error) {
    throw error instanceof StartupError ? new Failure(error.message) : error;
  }
}

export function adminTokenCommand(): Command {
  return new Command('admin-token')
    .description('print the token that opens /admin')
    .option('--data-dir <folder>', "the server's data folder (data)")
    .option('--database-url <url>', "the server's PostgreSQL database")
    .addHelpText('after', '\nIt reads the same environment variables as serve.')
    .action(print);
}
