import { cleanText, nameSchema, parseOrRefuse } from '@fairground/protocol';
import { Choice, Field, Loading, rememberedStore, Switch, useStore, type BotExample } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { ARCADE_URL } from '../api/address.ts';
import { usePlayer } from '../api/identity.ts';
import { joinCode } from '../api/join-code.ts';
import { ShareLink, useReachableAddress } from '../share/share-link.tsx';
import { BotKey } from './bot-key.tsx';
import { CodeBlock } from './code-block.tsx';
import {
  CODE_PLACEHOLDER,
  fetchCommand,
  programCommand,
  quotable,
  quote,
  runCommand,
  RUNNER,
  SYSTEMS,
} from './commands.ts';

/** A bot's name is its identity, so it has to be the same when its author comes back for a tournament. */
const botName = rememberedStore('bot-name', z.string(), '');

export const TOURNAMENT_MATCH = 'The tournament';

function matchesOf({ matches: practice }: BotExample, tournament: string | undefined): BotExample['matches'] {
  if (!tournament) return practice;
  const outcome = 'Leave it running until the tournament is over. If it stops, run the same command again.';
  return [{ title: TOURNAMENT_MATCH, flags: { tournament }, outcome }, ...practice];
}

interface RunStepProps {
  example: BotExample;
  tournament: string | undefined;
  /** Where the bot plays. One that is not on offer means the first that is. */
  matchTitle: string;
  onMatch: (title: string) => void;
}

export function RunStep({ example, tournament, matchTitle, onMatch }: RunStepProps): ReactNode {
  const reachable = useReachableAddress();
  const name = useStore(botName);
  const code = useStore(joinCode);
  const [system, setSystem] = useState(SYSTEMS[navigator.userAgent.includes('Windows') ? 1 : 0]);
  // This page is often on a projector.
  const [showsSecrets, setShowsSecrets] = useState(false);
  const playerId = usePlayer()?.id;
  const [made, setMade] = useState<{ playerId: string; key: string | undefined }>();
  const key = made?.playerId === playerId ? made?.key : undefined;
  if (reachable === undefined) return <Loading />;

  const server = reachable ?? ARCADE_URL.href;
  const matches = matchesOf(example, tournament);
  const match = matches.find(({ title }) => title === matchTitle) ?? matches[0];
  const usable = parseOrRefuse(nameSchema, quotable(name, system), 'invalid_request');
  const isCut = usable.ok && usable.value !== cleanText(name);
  const codeFits = quotable(code, system) === cleanText(code);
  const flags = {
    server,
    'join-code': codeFits ? code : CODE_PLACEHOLDER,
    key,
    name: usable.ok ? usable.value : undefined,
    ...match.flags,
  };
  const secrets = [code && codeFits && 'the join code', key && 'the key'].filter(Boolean);
  const program = programCommand(example.file, system);
  return (
    <>
      <Field
        label="Your bot’s name"
        value={name}
        onChange={botName.set}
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
        options={matches.map(({ title }) => title)}
        value={match.title}
        onChange={onMatch}
      />
      <Choice label="On" options={SYSTEMS} value={system} onChange={setSystem} />
      {playerId ? (
        <BotKey key={playerId} hasKey={!!key} onKey={(next) => setMade({ playerId, key: next })} />
      ) : (
        <p className="hint">Sign in to get a key, which makes the bot the same player on every computer.</p>
      )}
      <p>Open a terminal in the folder with the two files, and paste this:</p>
      <CodeBlock
        label="Command"
        kind="command"
        variant="primary"
        text={runCommand({ system, flags, program })}
        secret={showsSecrets ? undefined : `${quote(code, system)} ${key ?? ''}`}
      />
      {secrets.length > 0 && (
        <Switch label={`Show ${secrets.join(' and ')}`} checked={showsSecrets} onChange={setShowsSecrets} />
      )}
      {!codeFits && (
        <p>
          Put this arcade’s join code, in quotes, in place of <code>{CODE_PLACEHOLDER}</code>.
        </p>
      )}
      <p className="soft">{match.outcome} The runner prints a link to watch, and the result.</p>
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
