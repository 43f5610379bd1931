import { cleanText, nameSchema, parseOrRefuse } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { ARCADE_URL } from '../arcade/address.ts';
import { joinCode } from '../arcade/join-code.ts';
import { rememberedStore, useStore } from '../arcade/store.ts';
import { ShareLink, useReachableAddress } from '../share/share-link.tsx';
import { Choice, Field, Switch } from '../ui/field.tsx';
import { Loading } from '../ui/message.tsx';
import { CodeBlock } from './code-block.tsx';
import {
  CODE_PLACEHOLDER,
  fetchCommand,
  quotable,
  quote,
  runCommand,
  RUNNER,
  SYSTEMS,
  type Run,
} from './commands.ts';
import type { Example } from './examples.ts';

/** A bot's name is its identity, so it has to be the same when its author comes back for a tournament. */
const botName = rememberedStore('bot-name', z.string(), '');

export const TOURNAMENT_VENUE = 'The tournament';

interface Venue {
  title: string;
  flags: Run['flags'];
  outcome: ReactNode;
}

const DUEL_VENUES: [Venue, ...Venue[]] = [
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

function venuesOf({ game, duels }: Example, tournament: string | undefined): [Venue, ...Venue[]] {
  const practice: [Venue, ...Venue[]] = duels
    ? DUEL_VENUES
    : [{ title: 'Alone', flags: { game }, outcome: 'It flies until its lives run out.' }];
  if (!tournament) return practice;
  const outcome = 'Leave it running until the tournament is over. If it stops, run the same command again.';
  return [{ title: TOURNAMENT_VENUE, flags: { tournament }, outcome }, ...practice];
}

interface RunStepProps {
  example: Example;
  tournament: string | undefined;
  /** Where the bot plays. One that is not on offer means the first that is. */
  venueTitle: string;
  onVenue: (title: string) => void;
}

export function RunStep({ example, tournament, venueTitle, onVenue }: RunStepProps): ReactNode {
  const reachable = useReachableAddress();
  const name = useStore(botName);
  const code = useStore(joinCode);
  const [system, setSystem] = useState(SYSTEMS[navigator.userAgent.includes('Windows') ? 1 : 0]);
  // This page is often on a projector.
  const [showsCode, setShowsCode] = useState(false);
  if (reachable === undefined) return <Loading />;

  const server = reachable ?? ARCADE_URL.href;
  const venues = venuesOf(example, tournament);
  const venue = venues.find(({ title }) => title === venueTitle) ?? venues[0];
  const usable = parseOrRefuse(nameSchema, quotable(name, system), 'invalid_request');
  const isCut = usable.ok && usable.value !== cleanText(name);
  const codeFits = quotable(code, system) === cleanText(code);
  const flags = {
    server,
    'join-code': codeFits ? code : CODE_PLACEHOLDER,
    name: usable.ok ? usable.value : undefined,
    ...venue.flags,
  };
  const program = `${example.interpreter(system)} ${example.file}`;
  return (
    <>
      <Field
        label="Your bot’s name"
        value={name}
        onChange={(event) => botName.set(event.target.value)}
        error={usable.ok || name.trim() === '' ? undefined : usable.error.message}
        hint={
          isCut ? (
            <>
              Windows cannot pass on some of those signs, so it will be called <bdi>{usable.value}</bdi>.
            </>
          ) : (
            <>
              Other players and spectators will see it. With none, it is called <bdi>{example.file}</bdi>.
            </>
          )
        }
      />
      <Choice
        label="Play"
        options={venues.map(({ title }) => title)}
        value={venue.title}
        onChange={onVenue}
      />
      <Choice label="On" options={SYSTEMS} value={system} onChange={setSystem} />
      <p>Open a terminal in the folder with the two files, and paste this:</p>
      <CodeBlock
        label="Command"
        kind="command"
        variant="primary"
        text={runCommand({ system, flags, program })}
        secret={showsCode ? undefined : quote(code, system)}
      />
      {code && codeFits && <Switch label="Show the join code" checked={showsCode} onChange={setShowsCode} />}
      {!codeFits && (
        <p>
          Put this arcade’s join code, in quotes, in place of <code>{CODE_PLACEHOLDER}</code>.
        </p>
      )}
      <p className="soft">{venue.outcome} The runner prints a link to watch, and the result.</p>
      <details>
        <summary>Fetch both files from the terminal instead</summary>
        <p>
          This replaces any <bdi>{example.file}</bdi> that is in the folder already.
        </p>
        <CodeBlock
          label="Download command"
          kind="command"
          text={fetchCommand(system, server, [RUNNER, example.file])}
        />
      </details>
      <details>
        <summary>
          {reachable
            ? 'Share this page with a class'
            : 'This address works only on this computer. Get one for a class'}
        </summary>
        <ShareLink label="Link to this page" path={tournament ? `bots?tournament=${tournament}` : 'bots'} />
      </details>
    </>
  );
}
