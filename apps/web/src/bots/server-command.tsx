import { cleanText, nameSchema, parseOrRefuse } from '@fairground/protocol';
import { Field, rememberedStore, Switch, useStore } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { z } from 'zod';
import { usePlayer } from '../api/identity.ts';
import { joinCode } from '../api/join-code.ts';
import { BotKey } from './bot-key.tsx';
import { CodeBlock } from './code-block.tsx';
import {
  CODE_PLACEHOLDER,
  KEY_PLACEHOLDER,
  programCommand,
  quotable,
  quote,
  runCommand,
  type System,
} from './commands.ts';
import { HAND_IN, type Match } from './matches.tsx';

/** A bot's name is its identity, so it has to be the same when its author comes back for a tournament. */
const botName = rememberedStore('bot-name', z.string(), '');

interface ServerCommandProps {
  server: string;
  match: Match;
  file: string;
  system: System;
  /** A key that was made on this page. */
  botKey: string | undefined;
  onKey: (key: string | undefined) => void;
}

/** The command for a match on the server, and the name and key that go into it. */
export function ServerCommand({ server, match, file, system, botKey, onKey }: ServerCommandProps): ReactNode {
  const name = useStore(botName);
  const code = useStore(joinCode);
  // This page is often on a projector.
  const [showsSecrets, setShowsSecrets] = useState(false);
  const playerId = usePlayer()?.id;

  const needsKey = match.title === HAND_IN;
  const usable = parseOrRefuse(nameSchema, quotable(name, system), 'invalid_request');
  const isCut = usable.ok && usable.value !== cleanText(name);
  const codeFits = quotable(code, system) === cleanText(code);
  const flags = {
    server,
    'join-code': codeFits ? code : CODE_PLACEHOLDER,
    key: botKey ?? (needsKey ? KEY_PLACEHOLDER : undefined),
    name: usable.ok ? usable.value : undefined,
    ...match.flags,
  };
  const secrets = [code && codeFits && 'the join code', botKey && 'the key'].filter(Boolean);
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
              Other players and spectators will see it. With none, it is called <bdi>{file}</bdi>.
            </>
          )
        }
      />
      {needsKey && (
        <p>
          <b>Your key is what makes the mark yours,</b> so keep it to yourself.
          {!botKey && (
            <>
              {' '}
              {playerId ? 'Make one here' : 'Sign in and make one here'}, or put the one that you have in
              place of <code>{KEY_PLACEHOLDER}</code>.
            </>
          )}
        </p>
      )}
      {playerId && <BotKey key={playerId} hasKey={!!botKey} onKey={onKey} />}
      {!playerId && !needsKey && (
        <p className="hint">Sign in to get a key, which makes the bot the same player on every computer.</p>
      )}
      <p>Open a terminal in the folder with the two files, and paste this:</p>
      <CodeBlock
        label="Command"
        kind="command"
        variant="primary"
        text={runCommand({ system, flags, program: programCommand(file, system) })}
        secret={showsSecrets ? undefined : `${quote(code, system)} ${botKey ?? ''}`}
      />
      {secrets.length > 0 && (
        <Switch label={`Show ${secrets.join(' and ')}`} checked={showsSecrets} onChange={setShowsSecrets} />
      )}
      {!codeFits && (
        <p>
          Put this arcade’s join code, in quotes, in place of <code>{CODE_PLACEHOLDER}</code>.
        </p>
      )}
    </>
  );
}
