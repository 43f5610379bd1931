import { Tournaments } from '@fairground/client';
import { hasEnded, type Reply, type Tournament } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { arcadeApi } from '../arcade/join-code.ts';
import { useAnswer } from '../arcade/use-answer.ts';
import { ButtonLink } from '../ui/button.tsx';
import { Choice } from '../ui/field.tsx';
import { Banner, Loading } from '../ui/message.tsx';
import styles from './bots-page.module.css';
import { Download, Source } from './code-block.tsx';
import { RUNNER } from './commands.ts';
import { exampleFor, EXAMPLES, type Example } from './examples.ts';
import { RunStep, TOURNAMENT_VENUE } from './run-step.tsx';
import { JsonTalk, MoveTalk, Tips } from './talk.tsx';

type Found = Reply<{ value: Tournament }>;

function describeEntry(tournament: Tournament, isPractice: boolean): string {
  if (tournament.players !== 'bots') return 'is for people, so no bot can enter it.';
  if (hasEnded(tournament)) return 'is over.';
  if (isPractice)
    return `takes bots, but the command in step 3 is for a practice match. Choose “${TOURNAMENT_VENUE}” there to enter.`;
  if (tournament.status === 'open') return 'is open. The command in step 3 enters your bot.';
  return 'has begun. The command in step 3 brings back a bot that has entered it.';
}

function TournamentBanner({ found, isPractice }: { found: Found; isPractice: boolean }): ReactNode {
  if (!found.ok) return <Banner text={`${found.error.message} The command below is for a practice match.`} />;
  const { id, title } = found.value;
  const text = (
    <>
      <b>
        <bdi>{title}</bdi>
      </b>{' '}
      {describeEntry(found.value, isPractice)}
    </>
  );
  return (
    <Banner text={text}>
      <ButtonLink to={`/tournaments/${id}`}>See the tournament</ButtonLink>
    </Banner>
  );
}

/** `found` is the tournament that the address names, if it names one. */
function Steps({ found }: { found?: Found }): ReactNode {
  const [title, setTitle] = useState('');
  const [venue, setVenue] = useState(TOURNAMENT_VENUE);
  const tournament =
    found?.ok && found.value.players === 'bots' && !hasEnded(found.value) ? found.value : undefined;
  const suited = exampleFor(tournament?.game);
  // An example for another game could not play in the tournament.
  const examples = EXAMPLES.filter(({ game }) => !tournament || game === suited.game);
  const example: Example = examples.find((each) => each.title === title) ?? suited;
  return (
    <>
      {found && <TournamentBanner found={found} isPractice={venue !== TOURNAMENT_VENUE} />}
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
            options={examples.map((each) => each.title)}
            value={example.title}
            onChange={setTitle}
          />
          <Source key={example.file} file={example.file} />
          <p className="soft">Save it in the same folder. {example.needs}</p>
        </li>
        <li className="panel stack">
          <h2>Run it</h2>
          <RunStep example={example} tournament={tournament?.id} venueTitle={venue} onVenue={setVenue} />
        </li>
        <li className="panel stack">
          <h2>Make it yours</h2>
          {example.duels ? <MoveTalk /> : <JsonTalk />}
          <Tips />
        </li>
      </ol>
    </>
  );
}

function ForTournament({ id }: { id: string }): ReactNode {
  const found = useAnswer(id, () => new Tournaments(arcadeApi()).get(id));
  return found ? <Steps found={found} /> : <Loading />;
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
