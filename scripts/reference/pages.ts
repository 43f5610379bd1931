// The pages of docs/reference. They come from the code, the built command and a running server.
import { ERRORS, LIMITS } from '@fairground/protocol';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { FLAGS } from '../../apps/server/src/settings.ts';
import { commentsOf } from './comments.ts';

export const FOLDER = new URL('../../docs/reference/', import.meta.url);
const COMMAND = fileURLToPath(new URL('../../dist/fairground.js', import.meta.url));

const UNITS: [suffix: string, units: [size: number, name: string][]][] = [
  [
    'Ms',
    [
      [86_400_000, 'days'],
      [60_000, 'min'],
      [1000, 's'],
    ],
  ],
  [
    'Bytes',
    [
      [1024 ** 2, 'MiB'],
      [1024, 'KiB'],
    ],
  ],
];

interface Schema {
  type?: string | string[];
  enum?: unknown[];
  items?: Schema;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

interface Operation {
  summary: string;
  security?: Record<string, unknown>[];
  parameters?: { name: string; in: string; schema: Schema }[];
  requestBody?: { content: Record<string, { schema: Schema }> };
  responses: Record<string, { content?: Record<string, { schema: Schema }> }>;
}

const code = (text: string): string => text && `\`${text}\``;

function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => '---'), ...rows];
  return lines
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

/** Such as `{roomId, seats: [{name}], invite?}`. Objects below `depth` levels are given by name only. */
function shapeOf(schema: Schema | undefined, depth = 1): string {
  if (schema?.anyOf) return shapeOf(schema.anyOf[0], depth);
  if (schema?.enum) return schema.enum.join('|');
  const item = schema?.items && shapeOf(schema.items, depth);
  if (item) return `[${item}]`;
  if (!schema?.properties || depth === 0) return '';
  const fields = Object.entries(schema.properties)
    .filter(([name]) => name !== 'ok')
    .map(([name, field]) => {
      const shape = shapeOf(field, depth - 1);
      return `${name}${schema.required?.includes(name) ? '' : '?'}${shape && `: ${shape}`}`;
    });
  return `{${fields.join(', ')}}`;
}

function fieldTable(schema: Schema, ...comments: Map<string, string>[]): string {
  const rows = Object.entries(schema.properties ?? {}).map(([name, field]) => [
    code(name),
    code(shapeOf(field) || [(field.anyOf?.[0] ?? field).type ?? []].flat().join('|')),
    comments.map((each) => each.get(name)).find(Boolean) ?? '',
  ]);
  return table(['Field', 'Shape', 'Meaning'], rows);
}

function settings(): string {
  const rows = Object.entries(FLAGS).map(([flag, { help, takes }]) => [code(`--${flag}`), help, takes]);
  return `# Settings

These are the flags of \`fairground serve\`, with their defaults in brackets. Each is also an environment variable: \`--data-dir\` is
\`FAIRGROUND_DATA_DIR\`. A flag wins over its variable, and an empty variable counts as unset.

${table(['Flag', 'Does', 'Takes'], rows)}`;
}

function limits(): string {
  const { fields } = commentsOf('limits.ts', 'LIMITS');
  const rows = Object.entries(LIMITS).map(([name, value]) => {
    const units = UNITS.find(([suffix]) => name.endsWith(suffix))?.[1];
    const [size, unit] = units?.find(([each]) => value >= each) ?? [1, ''];
    return [code(name), `${(value / size).toLocaleString('en')} ${unit}`, fields.get(name) ?? ''];
  });
  return `# Limits

The rates let 300 people share one address, and a bot make 200 moves a second. An IPv6 /64 counts as one address, and
\`--no-rate-limit\` turns the rates off.

One person does not use up an address's rates for the rest. Requests that lack the join code, those that have it and the admin's are
counted apart. Once an address has reached a limit, each player there, and each browser that has given the join code, still has a
reserve. The reserves together are at most as large as the limit, and a visitor with no token has none. When they are spent too, each
player is still guaranteed a few requests, new sockets and new rooms a minute.

${table(['Name', 'Limit', 'What it bounds'], rows)}`;
}

function errors(): string {
  const rows = Object.entries(ERRORS).map(([name, [status, message]]) => [
    code(name),
    String(status),
    message,
  ]);
  return `# Error codes\n\n${table(['Code', 'HTTP status', 'Usual message'], rows)}`;
}

function route(
  title: string,
  { summary, security = [], parameters = [], requestBody, responses }: Operation,
): string {
  const needs = (scheme: string): boolean => security.length > 0 && security.every((way) => scheme in way);
  const query = parameters
    .filter((each) => each.in === 'query')
    .map(({ name, schema }) => code([name, shapeOf(schema)].filter(Boolean).join('=')));
  const [status = '', { content = {} } = {}] = Object.entries(responses)[0] ?? [];
  const [type = '', answer] = Object.entries(content)[0] ?? [];
  const isTournament = answer?.schema.properties?.rounds !== undefined;
  const facts = {
    Token: needs('token') ? "a player's" : needs('adminToken') ? "the admin's" : '',
    Query: query.join(', '),
    Body: code(shapeOf(requestBody?.content['application/json']?.schema)),
    [`Answer ${status}`]: isTournament
      ? '[a tournament](events.md#tournaments)'
      : code(shapeOf(answer?.schema, 2) || type),
  };
  const lines = Object.entries(facts).flatMap(([name, value]) => (value ? `- ${name}: ${value}` : []));
  return `### ${title}\n\n${summary}\n\n${lines.join('\n')}`;
}

function routes({ paths }: { paths: Record<string, Record<string, Operation>> }): string {
  const sections = (isAdmin: boolean): string[] =>
    Object.entries(paths)
      .filter(([path]) => path.includes('/admin/') === isAdmin)
      .flatMap(([path, methods]) =>
        Object.entries(methods).map(([method, operation]) =>
          route(`${method.toUpperCase()} ${path.replace(/{(\w+)}/g, ':$1')}`, operation),
        ),
      );
  const head = ['# Routes', '`GET /api/openapi.json` has every field.'];
  return [...head, '## For everybody', ...sections(false), '## For the admin', ...sections(true)].join(
    '\n\n',
  );
}

interface EventSchemas {
  handshake: { auth: Schema };
  clientEvents: Record<string, { payload: Schema; ack?: Schema }>;
  serverEvents: Record<string, Schema>;
  games: Record<string, { snapshot: Schema }>;
}

function events({ handshake, clientEvents, serverEvents, games }: EventSchemas): string {
  const requests = commentsOf('socket/events.ts', 'REQUESTS').fields.set(
    'room:input',
    commentsOf('socket/events.ts', 'inputSchema').own,
  );
  const sent = commentsOf('socket/server-events.ts', 'CONNECTION_EVENTS').fields;
  const { snapshot = {} } = Object.values(games)[0] ?? {};
  const envelope = commentsOf('snapshot.ts', 'envelopeSchema').fields;
  const common = Object.entries(snapshot.properties ?? {}).filter(([name]) => envelope.has(name));
  const { tournament = {} } = serverEvents;
  const ofTournament = (name: string): Map<string, string> => commentsOf('http/tournament.ts', name).fields;
  return `# Socket events

\`GET /api/events.json\` has the JSON Schema of each.

## The handshake's auth

${fieldTable(handshake.auth, commentsOf('socket/events.ts', 'handshakeSchema').fields)}

## What a client sends

${table(
  ['Event', 'Payload', 'Answer', 'Does'],
  Object.entries(clientEvents).map(([name, { payload, ack }]) => [
    code(name),
    code(shapeOf(payload)),
    code(shapeOf(ack)),
    requests.get(name) ?? '',
  ]),
)}

## What the server sends

Beside these, it sends \`snapshot\` and \`tournament\`, which are described below.

${table(
  ['Event', 'Payload', 'Meaning'],
  [...sent].map(([name, meaning]) => [code(name), code(shapeOf(serverEvents[name])), meaning]),
)}

## Snapshots

One is sent on entering a room, and on each change. It also has \`game\`, and [that game's](../programs/games.md) \`options\`, \`view\` and
\`stage\`. The stage is what rarely changes, such as a map, and is absent when it has not changed.

${fieldTable({ properties: Object.fromEntries(common) }, envelope)}

## Tournaments

${commentsOf('http/tournament.ts', 'tournamentSchema').own}

${fieldTable(tournament, ofTournament('tournamentSchema'), ofTournament('tournamentSummarySchema'))}

### An entrant

${fieldTable(tournament.properties?.entrants?.items ?? {}, ofTournament('entrantSchema'))}

### A pairing

${fieldTable(tournament.properties?.rounds?.items?.properties?.pairings?.items ?? {}, ofTournament('pairingSchema'), ofTournament('pairedMatchSchema'))}`;
}

function metrics(text: string): string {
  const rows = [...text.matchAll(/^# HELP (fairground_\w+) (.*)\n# TYPE \w+ (\w+)/gm)];
  return `# Metrics

\`/metrics\` also has the usual \`process_*\` and \`nodejs_*\` figures.

${table(
  ['Metric', 'Type', 'Meaning'],
  rows.map(([, name = '', help = '', type = '']) => [code(name), type, help]),
)}`;
}

function commands(): string {
  const help = (...command: string[]): string =>
    execFileSync(process.execPath, [COMMAND, ...command, '--help'], { encoding: 'utf8' }).trim();
  const overview = help();
  const names = [...overview.slice(overview.indexOf('Commands:')).matchAll(/^ {2}(\S+)/gm)].map(
    ([, name = '']) => name,
  );
  const block = (text: string): string => `\`\`\`text\n${text}\n\`\`\``;
  const sections = names
    .filter((name) => name !== 'help' && name !== 'serve')
    .map((name) => `## ${name}\n\n${block(help(name))}`);
  return [
    '# Commands',
    block(overview),
    'The flags of `serve` are the [settings](settings.md).',
    ...sections,
  ].join('\n\n');
}

/** Each page's text, by file name. `url` is a running server's. */
export async function referencePages(url: string): Promise<Map<string, string>> {
  const get = (path: string): Promise<Response> => fetch(new URL(path, url));
  const pages = {
    settings: settings(),
    limits: limits(),
    errors: errors(),
    routes: routes(await (await get('api/openapi.json')).json()),
    events: events(await (await get('api/events.json')).json()),
    metrics: metrics(await (await get('metrics')).text()),
    commands: commands(),
  };
  const options = { ...(await resolveConfig(FOLDER)), parser: 'markdown' };
  const formatted = Object.entries(pages).map(
    async ([name, text]) =>
      [
        `${name}.md`,
        await format(
          `<!-- Written by "npm run docs". Change the code, not this page. -->\n\n${text}`,
          options,
        ),
      ] as const,
  );
  return new Map(await Promise.all(formatted));
}
