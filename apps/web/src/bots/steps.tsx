import { findBotExample } from '@fairground/games/bot-examples.ts';
import { hasEnded, type Challenge, type Tournament } from '@fairground/protocol';
import { Banner, Choice, useStore } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { findView, installedGames } from '../api/catalog.ts';
import { useEnabledViews } from '../api/server-info.ts';
import { Deferred } from '../ui/deferred.tsx';
import { ChallengeBanner, TournamentBanner, type Found } from './banners.tsx';
import styles from './bots-page.module.css';
import { Download, Source } from './code-block.tsx';
import { RUNNER, SYSTEMS } from './commands.ts';
import { JsonGuide, Tips } from './guides.tsx';
import { NEEDS, OWN_FILES } from './languages.ts';
import { practiceOf, TOURNAMENT_MATCH, type Subject } from './matches.tsx';
import { RunStep } from './run-step.tsx';

/** The contest that the address names, if it names one. */
interface StepsProps {
  foundTournament?: Found<Tournament>;
  foundChallenge?: Found<Challenge>;
}

function takesBots(found: Found<Tournament> | undefined): Tournament | undefined {
  return found?.ok && found.value.players === 'bots' && !hasEnded(found.value) ? found.value : undefined;
}

export function Steps({ foundTournament, foundChallenge }: StepsProps): ReactNode {
  const [chosenGame, setGame] = useState('');
  const [chosenLanguage, setLanguage] = useState('');
  const [match, setMatch] = useState(TOURNAMENT_MATCH);
  const [system, setSystem] = useState(SYSTEMS[navigator.userAgent.includes('Windows') ? 1 : 0]);
  useStore(installedGames);
  const enabled = useEnabledViews().map(({ id }) => id);

  const tournament = takesBots(foundTournament);
  const challenge = foundChallenge?.ok ? foundChallenge.value : undefined;
  const fixedGame = (challenge ?? tournament)?.game;
  const game = fixedGame ?? enabled.find((id) => id === chosenGame) ?? enabled[0];
  if (!game) return <Banner text="No game in this arcade is switched on." />;

  const example = findBotExample(game);
  const subject: Subject = { game, example, tournament: tournament?.id, challenge };
  const files = example?.files ?? OWN_FILES;
  const languages = Object.keys(files);
  const language = languages.find((each) => each === chosenLanguage) ?? languages[0] ?? '';
  const file = files[language] ?? '';
  const titleOf = (id: string): string => findView(id)?.title ?? id;
  return (
    <>
      {foundTournament && (
        <TournamentBanner found={foundTournament} isPractice={match !== TOURNAMENT_MATCH} />
      )}
      {foundChallenge && <ChallengeBanner found={foundChallenge} />}
      <ol className={`stack ${styles.steps}`}>
        <li className="panel stack">
          <h2>Get the runner</h2>
          <p>
            It plays your bot, on your computer or in this arcade. Save it in a new folder. It needs no
            internet, only Node.js 20.6 or newer: <code>node --version</code> shows which you have.
          </p>
          <div className="row">
            <Download file={RUNNER} />
          </div>
        </li>
        <li className="panel stack">
          <h2>Get a bot</h2>
          {fixedGame ? (
            <p>
              The game is{' '}
              <b>
                <bdi>{titleOf(game)}</bdi>
              </b>
              .
            </p>
          ) : (
            <Choice label="Game" options={enabled} titleOf={titleOf} value={game} onChange={setGame} />
          )}
          <Choice label="Language" options={languages} value={language} onChange={setLanguage} />
          {example ? (
            <>
              <Source key={file} file={file} />
              <p className="soft">Save it in the same folder. {NEEDS[language]}</p>
            </>
          ) : (
            <p>
              This game has no starter bot. Write your own, as step 4 explains, and save it in the same folder
              as <code>{file}</code>. {NEEDS[language]}
            </p>
          )}
        </li>
        <li className="panel stack">
          <h2>Run it</h2>
          <RunStep
            subject={subject}
            file={file}
            system={system}
            onSystem={setSystem}
            matchTitle={match}
            onMatch={setMatch}
          />
        </li>
        <li className="panel stack">
          <h2>Make it yours</h2>
          <div className={`stack ${styles.guide}`}>
            <Deferred>{example ? <example.Guide /> : <JsonGuide />}</Deferred>
          </div>
          <Tips practice={practiceOf(subject).flags} file={file} system={system} />
        </li>
      </ol>
    </>
  );
}
