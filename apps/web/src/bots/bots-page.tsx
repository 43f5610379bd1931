import { Tournaments } from '@fairground/client';
import { hasEnded, type Reply, type Tournament } from '@fairground/protocol';
import {
  Banner,
  ButtonLink,
  Choice,
  Loading,
  useReply,
  type BotExample,
  type GameView,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { findView } from '../api/catalog.ts';
import { api } from '../api/identity.ts';
import { useEnabledViews } from '../api/server-info.ts';
import { Deferred } from '../ui/deferred.tsx';
import styles from './bots-page.module.css';
import { Download, Source } from './code-block.tsx';
import { RUNNER } from './commands.ts';
import { JsonGuide, Tips } from './guides.tsx';
import { RunStep, TOURNAMENT_MATCH } from './run-step.tsx';

type Found = Reply<{ value: Tournament }>;

/** Only a game's own examples can play in its tournament. Those that speak JSON are a start for a game that has none. */
function examplesFor(game: string | undefined, enabled: GameView[]): BotExample[] {
  const all = enabled.flatMap(({ botExamples = [] }) => botExamples);
  if (game === undefined) return all;
  return findView(game)?.botExamples ?? all.filter(({ Guide }) => !Guide);
}

function describeEntry(tournament: Tournament, isPractice: boolean): string {
  if (tournament.players !== 'bots') return 'is for people, so no bot can enter it.';
  if (hasEnded(tournament)) return 'is over.';
  if (isPractice)
    return `takes bots, but the command in step 3 is for a practice match. Choose “${TOURNAMENT_MATCH}” there to enter.`;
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
  const [match, setMatch] = useState(TOURNAMENT_MATCH);
  const tournament =
    found?.ok && found.value.players === 'bots' && !hasEnded(found.value) ? found.value : undefined;
  const examples = examplesFor(tournament?.game, useEnabledViews());
  const example = examples.find((each) => each.title === title) ?? examples[0];
  if (!example) return <Banner text="No game in this arcade has an example bot." />;
  return (
    <>
      {found && <TournamentBanner found={found} isPractice={match !== TOURNAMENT_MATCH} />}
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
          <RunStep example={example} tournament={tournament?.id} matchTitle={match} onMatch={setMatch} />
        </li>
        <li className="panel stack">
          <h2>Make it yours</h2>
          <Deferred>{example.Guide ? <example.Guide /> : <JsonGuide />}</Deferred>
          <Tips />
        </li>
      </ol>
    </>
  );
}

function ForTournament({ id }: { id: string }): ReactNode {
  const found = useReply(id, () => new Tournaments(api()).get(id));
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
