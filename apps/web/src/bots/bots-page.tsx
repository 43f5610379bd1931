import { Tournaments } from '@fairground/client';
import { hasEnded, type Reply, type Tournament } from '@fairground/protocol';
import { useEffect, useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { arcadeApi } from '../arcade/join-code.ts';
import { ButtonLink } from '../ui/button.tsx';
import { Choice } from '../ui/field.tsx';
import { Banner, Loading } from '../ui/message.tsx';
import styles from './bots-page.module.css';
import { Download, Source } from './code-block.tsx';
import { RUNNER } from './commands.ts';
import { exampleFor, EXAMPLES, type Example } from './examples.ts';
import { RunStep } from './run-step.tsx';
import { JsonTalk, MoveTalk, Tips } from './talk.tsx';

type Found = Reply<{ value: Tournament }>;

function describeEntry(tournament: Tournament): string {
  if (tournament.players !== 'bots') return 'is for people, so no bot can enter it.';
  if (hasEnded(tournament)) return 'is over.';
  if (tournament.status === 'open') return 'is open. The command in step 3 enters your bot.';
  return 'has begun. The command in step 3 brings back a bot that has entered it.';
}

function TournamentBanner({ found }: { found: Found }): ReactNode {
  if (!found.ok) return <Banner text={`${found.error.message} The command below is for a practice match.`} />;
  const { id, title } = found.value;
  const text = (
    <>
      <b>
        <bdi>{title}</bdi>
      </b>{' '}
      {describeEntry(found.value)}
    </>
  );
  return (
    <Banner text={text}>
      <ButtonLink to={`/tournaments/${id}`}>See the tournament</ButtonLink>
    </Banner>
  );
}

function Steps({ tournament }: { tournament?: Tournament }): ReactNode {
  const [title, setTitle] = useState('');
  const suited = exampleFor(tournament?.game);
  const example: Example = EXAMPLES.find((each) => each.title === title) ?? suited;
  return (
    <ol className={`stack ${styles.steps}`}>
      <li className="panel stack">
        <h2>Get the runner</h2>
        <p>
          It connects your bot to this arcade. Save it in a new folder. It needs no internet, only Node.js
          20.6 or newer: <code>node --version</code> shows which you have.
        </p>
        <div className="row">
          <Download file={RUNNER} />
        </div>
      </li>
      <li className="panel stack">
        <h2>Get a bot</h2>
        <Choice
          label="Example"
          options={EXAMPLES.map((each) => each.title)}
          value={example.title}
          onChange={setTitle}
        />
        <Source key={example.file} file={example.file} />
        <p className="soft">Save it in the same folder. {example.needs}</p>
      </li>
      <li className="panel stack">
        <h2>Run it</h2>
        <RunStep example={example} tournament={example.game === suited.game ? tournament?.id : undefined} />
      </li>
      <li className="panel stack">
        <h2>Make it yours</h2>
        {example.duels ? <MoveTalk /> : <JsonTalk />}
        <Tips />
      </li>
    </ol>
  );
}

function ForTournament({ id }: { id: string }): ReactNode {
  const [found, setFound] = useState<Found>();
  useEffect(() => void new Tournaments(arcadeApi()).get(id).then(setFound), [id]);
  if (!found) return <Loading />;
  const takesBots = found.ok && found.value.players === 'bots' && !hasEnded(found.value);
  return (
    <>
      <TournamentBanner found={found} />
      <Steps tournament={takesBots ? found.value : undefined} />
    </>
  );
}

export default function BotsPage(): ReactNode {
  const id = useSearchParams()[0].get('tournament')?.trim();
  return (
    <article className={`stack ${styles.page}`}>
      <title>Write a bot · Fairground</title>
      <h1 className="page-title">Write a bot</h1>
      <p className="soft">
        A bot is a small program, in any language, that plays for you from your own computer.
      </p>
      {id ? <ForTournament key={id} id={id} /> : <Steps />}
    </article>
  );
}
