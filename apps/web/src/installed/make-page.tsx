import { submissionListSchema, type Submission } from '@fairground/protocol';
import { ButtonLink, ErrorText, OneFieldForm, SignInHint, toast } from '@fairground/view';
import type { ReactNode } from 'react';
import { findView, installedGames } from '../api/catalog.ts';
import { api, usePlayer } from '../api/identity.ts';
import { signUp } from '../api/sign-in.ts';
import { refreshServerValues, useServerValue } from '../api/use-server-value.ts';
import { CodeBlock } from '../bots/code-block.tsx';
import { PlayLink } from '../games/play-link.tsx';
import { when } from '../ui/format.ts';
import styles from './installed.module.css';
import { CHECK_WAIT_MS, PackagePicker } from './package-picker.tsx';

const PATH = 'players/me/games';
const COMMANDS = 'fairground game new my-game\nfairground game dev my-game\nfairground game pack my-game';
const STATUSES = { waiting: 'Waiting for the host', approved: 'Approved', declined: 'Declined' };

function SubmissionRow({ game, title, status, note, createdAt }: Submission): ReactNode {
  const isMissing = status === 'approved' && !findView(game) && installedGames.get() !== undefined;
  return (
    <li className="row">
      <b className="wrap-anywhere">
        <bdi>{title}</bdi>
      </b>
      <span className="soft">
        {STATUSES[status]}
        {isMissing && ', but not in the hall now'} · handed in {when(createdAt)}
      </span>
      {status === 'approved' && <PlayLink game={game}>Play</PlayLink>}
      {note && (
        <q className="wrap-anywhere" dir="auto">
          {note}
        </q>
      )}
    </li>
  );
}

function HandIn(): ReactNode {
  const { value, error } = useServerValue(
    () => api().request('GET', PATH, submissionListSchema),
    'own',
    true,
  );
  return (
    <>
      <PackagePicker
        label="Hand in a game"
        send={async (bytes) => {
          const reply = await api().request('POST', PATH, submissionListSchema, bytes, CHECK_WAIT_MS);
          await refreshServerValues();
          if (reply.ok) toast('Your game passed its check, and is with the host.');
          return reply;
        }}
      />
      <ErrorText>{error?.message}</ErrorText>
      <ul className="stack" aria-label="Your games">
        {value?.submissions.map((submission) => (
          <SubmissionRow key={submission.game} {...submission} />
        ))}
      </ul>
    </>
  );
}

export default function MakePage(): ReactNode {
  const player = usePlayer();
  return (
    <div className={styles.steps}>
      <title>Make a game · Fairground</title>
      <h1 className="page-title">Make a game</h1>
      <p className="soft">
        Write its rules and its view in one folder. The arcade gives it rooms, spectators, replays, high
        scores, tournaments and bots.
      </p>
      <section className="panel stack">
        <h2>1. Write it</h2>
        <p>
          You need Node.js and the <code>fairground</code> command, which the host can give you. The first
          line makes a game that works, the second lets you play it as you change it, and the third makes one
          file of it.
        </p>
        <CodeBlock label="Commands" kind="code" text={COMMANDS} />
        <div className="row">
          <ButtonLink
            reloadDocument
            to="/downloads/making-a-game.md"
            download="making-a-game.md"
            icon="download"
          >
            The tutorial
          </ButtonLink>
          <ButtonLink
            reloadDocument
            to="/downloads/programs/game-api.md"
            download="game-api.md"
            icon="download"
          >
            The game API
          </ButtonLink>
        </div>
      </section>
      <section className="panel stack">
        <h2>2. Hand it in</h2>
        <p>
          Choose your <code>.fgame</code> file. The host tries it, and can put it in the hall.
        </p>
        {player ? (
          <HandIn key={player.id} />
        ) : (
          <OneFieldForm label="Your name" hint={<SignInHint />} action="Go on" submit={signUp} />
        )}
      </section>
    </div>
  );
}
