import { hasEnded, type Tournament } from '@fairground/protocol';
import { accentOf, Button, ButtonLink, Dialog, HowToPlay, Loading, type GameView } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { usePlayer } from '../api/identity.ts';
import { useMatchView } from '../installed/use-match-view.ts';
import scores from '../leaderboards/scores.module.css';
import { ShareLink } from '../share/share-link.tsx';
import { Entry } from './entry.tsx';
import { NoTournament } from './no-tournament.tsx';
import { FittedBracket } from './parts/bracket.tsx';
import { EntrantList } from './parts/entrant-list.tsx';
import { Pairings } from './parts/match-card.tsx';
import { CancelButton, Commands, lacksEntrants, useIsInCharge } from './parts/organiser.tsx';
import { Pager } from './parts/pager.tsx';
import { TournamentPodium } from './parts/podium.tsx';
import { Standings } from './parts/standings.tsx';
import { ContestHeading, OrganiserPanel } from '../contests/heading.tsx';
import { StatusLamp } from '../contests/status.tsx';
import { Progress } from './parts/status.tsx';
import { useTournament } from './parts/use-tournament.ts';
import { roundTitle, rulesOf } from './parts/wording.ts';
import { CsvDownloads } from './sheets.tsx';
import styles from './tournament-page.module.css';

interface PartProps {
  tournament: Tournament;
  ownId: string | undefined;
}

function Heading({ tournament, gameView }: { tournament: Tournament; gameView: GameView }): ReactNode {
  const [sharing, setSharing] = useState(false);
  return (
    <ContestHeading
      contest={tournament}
      gameView={gameView}
      progress={
        <>
          <StatusLamp status={tournament.status} /> <Progress tournament={tournament} />
        </>
      }
    >
      <ButtonLink to={`/tv?tournament=${tournament.id}`} icon="tv">
        Show on TV
      </ButtonLink>
      {tournament.status !== 'open' && (
        <Button icon="qr" onClick={() => setSharing(true)}>
          Share
        </Button>
      )}
      {sharing && (
        <Dialog title="Share this tournament" onClose={() => setSharing(false)}>
          <ShareLink label="Link to the tournament" path={`tournaments/${tournament.id}`} />
        </Dialog>
      )}
    </ContestHeading>
  );
}

function OrganiserCommands({ tournament }: { tournament: Tournament }): ReactNode {
  const whenOpen = lacksEntrants(tournament)
    ? 'Share the link, and wait for entrants.'
    : 'Start when everybody is in.';
  return (
    <OrganiserPanel advice={tournament.status === 'open' && whenOpen}>
      <Commands tournament={tournament} />
      <CancelButton tournament={tournament} />
    </OrganiserPanel>
  );
}

function OpenTournament({ tournament, ownId }: PartProps): ReactNode {
  const canRemove = useIsInCharge(tournament);
  return (
    <div className={`stack ${styles.split}`}>
      <section className={`stack ${scores.screen}`} aria-labelledby="entrants">
        <h2 id="entrants">Who is in</h2>
        <EntrantList {...{ tournament, ownId, canRemove }} />
        {tournament.entrants.length === 0 && (
          <div className={scores.vacancy}>
            <b>Nobody yet</b>
            <p className="soft">Names light up here as they enter.</p>
          </div>
        )}
      </section>
      <section className="panel stack" aria-labelledby="invite">
        <h2 id="invite">Bring the others</h2>
        <ShareLink label="Link to the tournament" path={`tournaments/${tournament.id}`} />
      </section>
    </div>
  );
}

function Rounds({ tournament, ownId }: PartProps): ReactNode {
  const [chosen, setChosen] = useState<number>();
  const at = chosen ?? tournament.round;
  return (
    <section className="panel stack" aria-labelledby="round">
      <Pager
        at={at}
        last={tournament.rounds.length}
        onTurn={(round) => setChosen(round === tournament.round ? undefined : round)}
      >
        <h2 id="round">{roundTitle(tournament, at)}</h2>
      </Pager>
      <Pairings tournament={tournament} pairings={tournament.rounds[at - 1]?.pairings ?? []} ownId={ownId} />
    </section>
  );
}

function StartedTournament({ tournament, ownId }: PartProps): ReactNode {
  const canRemove = useIsInCharge(tournament);
  const { format } = tournament;
  return (
    <>
      {tournament.status === 'finished' && (
        <div className={styles.ceremony}>
          <TournamentPodium tournament={tournament} />
        </div>
      )}
      {format === 'knockout' && (
        <section className={`stack ${scores.screen}`} aria-labelledby="bracket">
          <FittedBracket tournament={tournament} ownId={ownId} />
        </section>
      )}
      <div className={format === 'round-robin' ? `stack ${styles.split}` : undefined}>
        <section className={`stack ${scores.screen}`} aria-labelledby="standings">
          <h2 id="standings">Standings</h2>
          <Standings {...{ tournament, ownId, canRemove }} />
          <div className="row centered">
            <CsvDownloads id={tournament.id} />
          </div>
        </section>
        {format === 'round-robin' && <Rounds tournament={tournament} ownId={ownId} />}
      </div>
    </>
  );
}

function Loaded({ tournament, gameView }: { tournament: Tournament; gameView: GameView }): ReactNode {
  const ownId = usePlayer()?.id;
  const isInCharge = useIsInCharge(tournament);
  const { status, rounds } = tournament;
  const howToPlay = tournament.players === 'people' && !hasEnded(tournament) && (
    <HowToPlay gameView={gameView} />
  );
  return (
    <div className="stack" style={accentOf(gameView)}>
      <title>{`${tournament.title} · Fairground`}</title>
      <Heading tournament={tournament} gameView={gameView} />
      {isInCharge && <OrganiserCommands tournament={tournament} />}
      <Entry tournament={tournament} />
      {status === 'open' && <OpenTournament tournament={tournament} ownId={ownId} />}
      {rounds.length > 0 && <StartedTournament tournament={tournament} ownId={ownId} />}
      <div className={`columns ${styles.notes}`}>
        <section className="panel stack" aria-labelledby="rules">
          <h2 id="rules">The rules</h2>
          <ul className="bullets">
            {rulesOf(tournament, gameView).map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ul>
          <Link to="/tournaments">All contests</Link>
        </section>
        {howToPlay}
      </div>
    </div>
  );
}

export default function TournamentPage(): ReactNode {
  const { id = '' } = useParams();
  const { tournament, error } = useTournament(id);
  const gameView = useMatchView(tournament);
  if (tournament && gameView) return <Loaded tournament={tournament} gameView={gameView} />;
  return gameView === null || (error && !tournament) ? (
    <NoTournament error={error} />
  ) : (
    <Loading>Finding the tournament</Loading>
  );
}
