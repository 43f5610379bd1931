import { SERVER_CATALOG } from '@fairground/games';
import { OIDC_CALLBACK_PAGE } from '@fairground/protocol';
import {
  FLAGS,
  parseSettings,
  unknownVariables,
  startServer,
  StartupError,
  type RunningServer,
  type Settings,
} from '@fairground/server';
import { Command, Option } from 'commander';
import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { Failure } from 'fairground/game';
import { version } from '../../../../package.json';
import { tuneHeap } from './heap.ts';

const EVERYWHERE = ['0.0.0.0', '::'];
const LOOPBACK = /^(localhost|127\..*|::1)$/i;
/** Shorter than the ten seconds after which Docker kills. */
const SHUTDOWN_MS = 8000;

function banner(settings: Settings, { port, linePort, newAdminToken, needsSetup }: RunningServer): string {
  const { host, basePath, publicUrl } = settings;
  const address = (name: string): string => `http://${isIPv6(name) ? `[${name}]` : name}:${port}${basePath}`;
  const everywhere = EVERYWHERE.includes(host);
  const lines = [`Fairground is open at ${address(everywhere ? 'localhost' : host)}`];
  if (publicUrl) lines.push(`Links and QR codes point to ${publicUrl}`);
  else if (everywhere) {
    const own = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
    const shared = own.filter(({ family, internal }) => family === 'IPv4' && !internal);
    lines.push(...shared.map((item) => `On the network it is ${address(item.address)}`));
    lines.push('In a container, or behind a proxy, set --public-url to the address that others use.');
  } else if (LOOPBACK.test(host)) {
    lines.push('Only this computer can reach it. To open it to your LAN: npm start "--" --host 0.0.0.0');
  }
  for (const name of unknownVariables(process.env)) lines.push(`${name} is not a setting, and was ignored.`);
  if (linePort !== null) lines.push(`The line port is ${linePort}.`);
  const home = publicUrl ?? address(everywhere ? 'localhost' : host);
  if (settings.oidc) lines.push(`The redirect address for single sign-on is ${home}${OIDC_CALLBACK_PAGE}`);
  lines.push(`The admin page is ${home}admin`);
  if (needsSetup) lines.push('Open it to name the arcade, choose its games and say who may come in.');
  // Anything but a terminal is likely to be a log.
  if (newAdminToken && process.stdout.isTTY) lines.push(`Its token is ${newAdminToken}`);
  if (!settings.adminToken)
    lines.push(
      '"fairground admin-token" prints its token at any time. Under Compose: docker compose exec fairground fairground admin-token',
    );
  return [...lines, 'Press Ctrl-C to stop.'].join('\n');
}

function stopOnSignals(server: RunningServer): void {
  let stopping = false;
  // Under npm a Ctrl-C arrives twice: from the terminal, and passed on.
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(1), SHUTDOWN_MS);
    void server.close().then(() => process.exit(0));
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
}

/**
 * npm keeps for itself any flag that does not follow `--`, and PowerShell can drop that `--` unseen. Starting without
 * such a flag could leave the arcade open. npm hands what it kept to its script as `npm_config_*` variables.
 */
function refuseFlagsKeptByNpm(given: Record<string, string>): void {
  const plain = (name: string): string => name.toLowerCase().replace(/^no-|[-_]/g, '');
  // `loglevel` is a setting of npm's own, which `npm start --silent` sets.
  const kept = Object.keys(process.env)
    .filter((name) => !/_loglevel$/i.test(name))
    .map(plain);
  const lost = Object.keys(FLAGS).filter(
    (flag) => !(flag in given) && kept.includes(`npmconfig${plain(flag)}`),
  );
  if (lost.length === 0) return;
  const names = lost.map((flag) => `--${flag}`).join(' and ');
  throw new Failure(
    `npm kept ${names} for itself, so the arcade was not started. Put "--", with its quotes, before the flags: npm start "--" --${lost[0]} ...`,
  );
}

async function serve(flags: Record<string, string>): Promise<void> {
  tuneHeap();
  // A log on a full disk, or a closed pipe, must not end the server.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  try {
    const settings = parseSettings(flags, process.env);
    const server = await startServer(settings, {
      folder: new URL('.', import.meta.url),
      version,
      catalog: SERVER_CATALOG,
    });
    stopOnSignals(server);
    console.log(banner(settings, server));
  } catch (error) {
    throw error instanceof StartupError ? new Failure(error.message) : error;
  }
}

export function serveCommand(): Command {
  const given: Record<string, string> = {};
  const command: Command = new Command('serve')
    .description('run the arcade')
    .addHelpText('after', '\nEach flag is also an environment variable: --data-dir is FAIRGROUND_DATA_DIR.')
    // The value of a flag that npm kept arrives as an argument, and that cause is the one to name.
    .allowExcessArguments()
    .action(() => {
      refuseFlagsKeptByNpm(given);
      if (command.args.length > 0)
        command.error("error: 'serve' takes flags only. Put a value with spaces in quotes");
      return serve(given);
    });
  for (const [flag, { value, help }] of Object.entries(FLAGS)) {
    const option = new Option(`--${flag} ${value}`.trim(), help);
    command
      .addOption(option)
      .on(`option:${option.name()}`, (text?: string | null) => (given[flag] = text ?? 'true'));
  }
  return command;
}
