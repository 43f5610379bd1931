import { cleanText, foldText, LIMITS, wordSchema } from '@fairground/protocol';
import proxyAddress from '@fastify/proxy-addr';
import { join } from 'node:path';
import { z } from 'zod';
import { StartupError } from './common/startup-error.ts';

const MEGABYTE = 1_000_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const PRIVATE_NETWORKS = ['loopback', 'linklocal', 'uniquelocal'];

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

const port = z.string().regex(/^\d+$/).transform(Number).pipe(z.int().max(65_535));

const megabytes = z
  .string()
  .regex(/^\d[\d,_ ]*(mb)?$/i)
  .transform((text) => Number(text.replace(/\D/g, '')) * MEGABYTE)
  .pipe(z.int());

const basePath = z
  .string()
  .transform((path) => `/${path}/`.replace(/\/+/g, '/'))
  .pipe(z.string().regex(/^(\/[\w~-][\w.~-]*)*\/$/));

const publicUrl = z
  .string()
  .transform((text) => (text.includes('://') ? text : `http://${text}`))
  .pipe(z.url({ protocol: /^https?$/ }))
  .transform((text) => new URL(text))
  .refine((url) => basePath.safeParse(url.pathname).success);

const proxies = z
  .string()
  .toLowerCase()
  .transform((text) => {
    const on = z.stringbool().safeParse(text).data;
    if (on === undefined) return text.split(/[\s,]+/);
    return on ? PRIVATE_NETWORKS : [];
  })
  .refine((list) => !list.some((item) => /^\d+$/.test(item)) && succeeds(() => proxyAddress.compile(list)));

/** Visitors on a LAN have private addresses too, so `true` trusts one proxy, and nothing that stands behind it. */
function trustIn(list: string[]): (address: string, hop: number) => boolean {
  const isListed = proxyAddress.compile(list);
  return (address, hop) => isListed(address, hop) && (hop === 0 || list !== PRIVATE_NETWORKS);
}

const origin = z
  .string()
  .regex(/^[a-z][\w+.-]*:\/\/[^*]+$/i)
  .pipe(z.url())
  .transform((text) => new URL(text))
  .transform(({ protocol, host }) => `${protocol}//${host}`);

const origins = z
  .string()
  .transform((text) => text.split(/[\s,]+/).filter(Boolean))
  .pipe(z.array(z.union([z.literal('*'), origin])));

const timeZone = z
  .string()
  .refine((zone) => succeeds(() => new Intl.DateTimeFormat('en', { timeZone: zone })));

/** A # or ? that is not percent-encoded would make part of a password the host, which errors name. */
function serviceUrl(scheme: RegExp): z.ZodString {
  return z
    .string()
    .regex(scheme)
    .refine((text) =>
      succeeds(() => {
        const { username, password, pathname, search, hash } = new URL(text);
        if (hash || /@/.test(pathname) || /^[^=]*@/.test(search)) throw new URIError();
        decodeURIComponent(username + password + pathname);
      }),
    );
}

/** The client's secret is sent there, so plain http is for this computer only. */
const issuer = z
  .url({ protocol: /^https?$/ })
  .transform((text) => new URL(text))
  .refine(({ protocol, hostname }) => protocol === 'https:' || LOOPBACK.test(hostname));

const settingsSchema = z
  .object({
    host: z.string().default('localhost'),
    port: port.default(8080),
    'line-port': z.union([wordSchema(['off']), port]).default(4713),
    'data-dir': z.string().default('data'),
    'backup-dir': z.string().optional(),
    games: z.string().optional(),
    'database-url': serviceUrl(/^postgres(ql)?:\/\//i).optional(),
    'redis-url': serviceUrl(/^rediss?:\/\//).optional(),
    'public-url': publicUrl.optional(),
    'base-path': basePath.optional(),
    'trust-proxy': proxies.default([]),
    'allow-origin': origins.default([]),
    'time-zone': timeZone.optional(),
    'join-code': z.string().max(LIMITS.joinCodeLength).refine(foldText).optional(),
    'members-only': z.stringbool().optional(),
    'oidc-issuer': issuer.optional(),
    'oidc-client-id': z.string().optional(),
    'oidc-client-secret': z.string().optional(),
    'admin-token': z
      .string()
      .regex(/^[ -~]{1,256}$/)
      .optional(),
    'replay-budget': megabytes.default(2000 * MEGABYTE),
    'record-budget': megabytes.default(2000 * MEGABYTE),
    'log-level': wordSchema(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
    'no-rate-limit': z.stringbool().default(false),
  })
  .transform((flags) => {
    const url = flags['public-url'];
    const base = flags['base-path'] ?? basePath.parse(url?.pathname ?? '/');
    const backupDir = flags['backup-dir'] ?? join(flags['data-dir'], 'backups');
    const { 'oidc-issuer': issuer, 'oidc-client-id': clientId, 'oidc-client-secret': clientSecret } = flags;
    return {
      host: flags.host,
      port: flags.port,
      linePort: flags['line-port'],
      dataDir: flags['data-dir'],
      backupDir: backupDir.toLowerCase() === 'off' ? undefined : backupDir,
      gamesDir: flags.games,
      databaseUrl: flags['database-url'],
      redisUrl: flags['redis-url'],
      /** Both end in a slash. */
      basePath: base,
      publicUrl: url && url.origin + (url.pathname === '/' ? base : basePath.parse(url.pathname)),
      trustProxy: trustIn(flags['trust-proxy']),
      allowedOrigins: flags['allow-origin'],
      timeZone: flags['time-zone'],
      joinCode: flags['join-code'],
      membersOnly: flags['members-only'],
      oidc: issuer && clientId ? { issuer, clientId, clientSecret } : undefined,
      adminToken: flags['admin-token'],
      budgets: { frameBytes: flags['replay-budget'], recordBytes: flags['record-budget'] },
      logLevel: flags['log-level'],
      rateLimit: !flags['no-rate-limit'],
    };
  });

export type Settings = z.output<typeof settingsSchema>;
type Flag = keyof z.input<typeof settingsSchema>;

/** `takes` finishes the sentence "It takes ...". The value of a `secret` flag is never quoted. */
export const FLAGS: Record<Flag, { value: string; help: string; takes: string; secret?: true }> = {
  host: {
    value: '<address>',
    help: 'where to listen; 0.0.0.0 opens it to the network (localhost)',
    takes: 'an address',
  },
  port: {
    value: '<number>',
    help: 'the web port; 0 takes any free one (8080)',
    takes: 'a number from 0 to 65535',
  },
  'line-port': {
    value: '<number>',
    help: 'the TCP line port, or off (4713)',
    takes: 'a number from 0 to 65535, or off',
  },
  'data-dir': { value: '<folder>', help: 'where the database is kept (data)', takes: 'a folder' },
  'backup-dir': {
    value: '<folder>',
    help: 'where the daily backups are kept, or off (backups, in the data folder)',
    takes: 'a folder, or off',
  },
  games: {
    value: '<folder>',
    help: 'install every .fgame file in this folder at the start',
    takes: 'a folder',
  },
  'database-url': {
    value: '<url>',
    help: 'keep the data in this PostgreSQL database, not in SQLite',
    takes:
      'an address such as postgres://user:password@host:5432/database, with signs in the password percent-encoded',
    secret: true,
  },
  'redis-url': {
    value: '<url>',
    help: 'be a node of the cluster that shares this Valkey or Redis; needs --database-url',
    takes: 'an address such as redis://:password@host:6379, with signs in the password percent-encoded',
    secret: true,
  },
  'public-url': {
    value: '<url>',
    help: 'the address to put in links and QR codes',
    takes: 'an address such as https://arcade.example.org',
  },
  'base-path': {
    value: '<path>',
    help: 'serve under this path (that of --public-url, or /)',
    takes: 'a path such as /arcade/',
  },
  'trust-proxy': {
    value: '[addresses]',
    help: 'believe X-Forwarded-For from these; alone, from one proxy on a private network',
    takes: 'addresses or ranges such as 10.0.0.0/8, with commas between',
  },
  'allow-origin': {
    value: '<origins>',
    help: 'let pages of these other sites open sockets',
    takes: 'origins such as https://example.org, with commas between, or *',
  },
  'time-zone': {
    value: '<zone>',
    help: "where the day changes (this computer's)",
    takes: 'a name such as Europe/Stockholm',
  },
  'join-code': {
    value: '<code>',
    help: 'keep the arcade to those who know this code',
    takes: `up to ${LIMITS.joinCodeLength} characters, some of them visible`,
    secret: true,
  },
  'members-only': { value: '', help: 'let in only those who have a login', takes: 'true or false' },
  'oidc-issuer': {
    value: '<url>',
    help: 'offer single sign-on through this OpenID Connect provider',
    takes: 'an https address such as https://accounts.example.org',
  },
  'oidc-client-id': { value: '<id>', help: "the arcade's client id at that provider", takes: 'an id' },
  'oidc-client-secret': {
    value: '<secret>',
    help: "the arcade's client secret at that provider, if it has one",
    takes: 'a secret',
    secret: true,
  },
  'admin-token': {
    value: '<token>',
    help: 'what opens /admin (generated; "fairground admin-token" prints it)',
    takes: 'up to 256 ASCII characters',
    secret: true,
  },
  'replay-budget': {
    value: '<MB>',
    help: 'space for replays, beyond which some are deleted (2000)',
    takes: 'a whole number of megabytes',
  },
  'record-budget': {
    value: '<MB>',
    help: 'space for match records, beyond which some are deleted (2000)',
    takes: 'a whole number of megabytes',
  },
  'log-level': {
    value: '<level>',
    help: 'how much to log; debug adds a line for each request (info)',
    takes: 'debug, info, warn, error or silent',
  },
  'no-rate-limit': { value: '', help: 'turn rate limits off, for load tests', takes: 'true or false' },
};

function variableOf(flag: string): string {
  return `FAIRGROUND_${flag.toUpperCase().replaceAll('-', '_')}`;
}

type Texts = Record<string, string | undefined>;

/** The variables that look like settings, and are none. A mistyped one could leave an arcade open. */
export function unknownVariables(environment: Texts): string[] {
  const known = [...Object.keys(FLAGS), 'server', 'username', 'password', 'bot-key'].map(variableOf);
  return Object.keys(environment).filter((name) => name.startsWith('FAIRGROUND_') && !known.includes(name));
}

/** A flag wins over its environment variable. An empty value counts as unset. */
export function parseSettings(flags: Texts, environment: Texts = {}): Settings {
  const given = Object.fromEntries(
    Object.keys(FLAGS).map((flag) => [
      flag,
      (flags[flag] ?? environment[variableOf(flag)])?.trim() || undefined,
    ]),
  );
  const parsed = settingsSchema.safeParse(given);
  if (parsed.data?.redisUrl && !parsed.data.databaseUrl)
    throw new StartupError(
      '--redis-url needs --database-url, since the nodes of a cluster share PostgreSQL.',
    );
  if (
    parsed.success &&
    !parsed.data.oidc &&
    Object.keys(given).some((flag) => flag.startsWith('oidc-') && given[flag])
  )
    throw new StartupError('Single sign-on needs both --oidc-issuer and --oidc-client-id.');
  if (parsed.success) return parsed.data;
  const flag = String(parsed.error.issues[0]?.path[0]);
  const source = flags[flag] === undefined ? variableOf(flag) : `--${flag}`;
  const about = new Map(Object.entries(FLAGS)).get(flag);
  const fault = about?.secret ? 'is not valid' : `cannot be "${cleanText(given[flag] ?? '')}"`;
  throw new StartupError(`${source} ${fault}. It takes ${about?.takes}.`);
}
