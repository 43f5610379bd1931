import { Choice, Loading } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { ARCADE_URL } from '../api/address.ts';
import { usePlayer } from '../api/identity.ts';
import { ShareLink, useReachableAddress } from '../share/share-link.tsx';
import { CodeBlock } from './code-block.tsx';
import { fetchCommand, programCommand, runCommand, RUNNER, SYSTEMS, type System } from './commands.ts';
import { matchesOf, PRACTICE, type Subject } from './matches.tsx';
import { ServerCommand } from './server-command.tsx';

interface RunStepProps {
  subject: Subject;
  file: string;
  system: System;
  onSystem: (system: System) => void;
  /** Where the bot plays. One that is not on offer means the first that is. */
  matchTitle: string;
  onMatch: (title: string) => void;
}

function pathOf({ tournament, challenge }: Subject): string {
  if (challenge) return `bots?challenge=${challenge.id}`;
  return tournament ? `bots?tournament=${tournament}` : 'bots';
}

export function RunStep({ subject, file, system, onSystem, matchTitle, onMatch }: RunStepProps): ReactNode {
  const reachable = useReachableAddress();
  const playerId = usePlayer()?.id;
  // The server gives a key only once, so it has to outlast a switch to practice and back.
  const [made, setMade] = useState<{ playerId: string | undefined; key: string | undefined }>();
  if (reachable === undefined) return <Loading />;

  const server = reachable ?? ARCADE_URL.href;
  const matches = matchesOf(subject);
  const match = matches.find(({ title }) => title === matchTitle) ?? matches[0];
  return (
    <>
      <Choice
        label="Play"
        options={matches.map(({ title }) => title)}
        value={match.title}
        onChange={onMatch}
      />
      <Choice label="On" options={SYSTEMS} value={system} onChange={onSystem} />
      {match.title === PRACTICE ? (
        <>
          <p>Open a terminal in the folder with the two files, and paste this:</p>
          <CodeBlock
            label="Command"
            kind="command"
            variant="primary"
            text={runCommand({ system, flags: match.flags, program: programCommand(file, system) })}
          />
        </>
      ) : (
        <ServerCommand
          server={server}
          match={match}
          file={file}
          system={system}
          botKey={made?.playerId === playerId ? made?.key : undefined}
          onKey={(key) => setMade({ playerId, key })}
        />
      )}
      <p className="soft">{match.outcome}</p>
      {subject.example && (
        <details>
          <summary>Fetch both files from the terminal instead</summary>
          <p>
            This replaces any <bdi>{file}</bdi> that is in the folder already.
          </p>
          <CodeBlock
            label="Download command"
            kind="command"
            text={fetchCommand(system, server, [RUNNER, file])}
          />
        </details>
      )}
      <details>
        <summary>
          {reachable
            ? 'Share this page with a class'
            : 'This address works only on this computer. Get one for a class'}
        </summary>
        <ShareLink label="Link to this page" path={pathOf(subject)} />
      </details>
    </>
  );
}
