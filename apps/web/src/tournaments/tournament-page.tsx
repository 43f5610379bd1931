import { hasEnded, type Tournament } from '@fairground/protocol';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { accentOf, type Cabinet } from '../games/cabinet.ts';
import { findCabinet } from '../games/index.ts';
import scores from '../leaderboards/scores.module.css';
import { HowToPlay } from '../play/how-to-play.tsx';
import { usePlayer } from '../player/identity.ts';
import { ShareLink } from '../share/share-link.tsx';
import { Button, ButtonLink } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Loading } from '../ui/message.tsx';
import { FittedBracket } from './bracket.tsx';
import { Crowd } from './crowd.tsx';
import { Entry } from './entry.tsx';
import { Fixtures } from './match-card.tsx';
import { NoTournament } from './no-tournament.tsx';
import { CancelButton, Commands, lacksEntrants, useIsInCharge } from './organiser.tsx';
import { Pager } from './pager.tsx';
import { Podium } from './podium.tsx';
import { Sheets } from './sheets.tsx';
import { Standings } from './standings.tsx';
import { Byline, Progress, StatusLamp } from './status.tsx';
import styles from './tournament-page.module.css';
import { useTournament } from './use-tournament.ts';
import { roundTitle, rulesOf } from './wording.ts';

interface PartProps {
  tournament: Tournament;
  ownId: string | undefined;
}

function Marquee({ tournament, cabinet }: { tournament: Tournament; cabinet: Cabinet }): ReactNode {
  const [sharing, setSharing] = useState(false);
  return (
    <div className={styles.marquee}>
      <div className={styles.artwork} aria-hidden="true">
        <cabinet.Artwork />
      </div>
      <div className={styles.billing}>
        <h1>
          <bdi>{tournament.title}</bdi>
        </h1>
        <Byline tournament={tournament} />
        <p className={styles.progress}>
          <StatusLamp status={tournament.status} /> <Progress tournament={tournament} />
        </p>
      </div>
      <div className="row">
        <ButtonLink to={`/tv?tournament=${tournament.id}`} icon="tv">
          Show on TV
        </ButtonLink>
        {tournament.status !== 'open' && (
          <Button icon="qr" onClick={() => setSharing(true)}>
            Share
          </Button>
        )}
      </div>
      {sharing && (
        <Dialog title="Share this tournament" onClose={() => setSharing(false)}>
          <ShareLink label="Link to the tournament" path={`tournaments/${tournament.id}`} />
        </Dialog>
      )}
    </div>
  );
}

function Desk({ tournament }: { tournament: Tournament }): ReactNode {
  const whenOpen = lacksEntrants(tournament)
    ? 'Share the link, and wait for entrants.'
    : 'Start when everybody is in.';
  return (
    <section className={styles.desk} aria-label="Organiser">
      <p>
        <b>You are the organiser.</b> {tournament.status === 'open' && whenOpen}
      </p>
      <div className="row">
        <Commands tournament={tournament} />
        <CancelButton tournament={tournament} />
      </div>
    </section>
  );
}

function Gathering({ tournament, ownId }: PartProps): ReactNode {
  const canRemove = useIsInCharge(tournament);
  return (
    <div className={styles.columns}>
      <section className={scores.screen} aria-labelledby="entrants">
        <h2 id="entrants">Who is in</h2>
        <Crowd {...{ tournament, ownId, canRemove }} />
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
      <Fixtures tournament={tournament} pairings={tournament.rounds[at - 1]?.pairings ?? []} ownId={ownId} />
    </section>
  );
}

function Contest({ tournament, ownId }: PartProps): ReactNode {
  const canRemove = useIsInCharge(tournament);
  const { format } = tournament;
  return (
    <>
      {tournament.status === 'finished' && (
        <div className={styles.ceremony}>
          <Podium tournament={tournament} />
        </div>
      )}
      {format === 'knockout' && (
        <section className={scores.screen} aria-labelledby="bracket">
          <FittedBracket tournament={tournament} ownId={ownId} />
        </section>
      )}
      <div className={format === 'round-robin' ? styles.columns : undefined}>
        <section className={scores.screen} aria-labelledby="standings">
          <h2 id="standings">Standings</h2>
          <Standings {...{ tournament, ownId, canRemove }} />
          <div className={`row ${styles.sheets}`}>
            <Sheets id={tournament.id} />
          </div>
        </section>
        {format === 'round-robin' && <Rounds tournament={tournament} ownId={ownId} />}
      </div>
    </>
  );
}

function Loaded({ tournament, cabinet }: { tournament: Tournament; cabinet: Cabinet }): ReactNode {
  const ownId = usePlayer()?.id;
  const isInCharge = useIsInCharge(tournament);
  const { status, rounds } = tournament;
  const howToPlay = tournament.players === 'people' && !hasEnded(tournament) && (
    <HowToPlay cabinet={cabinet} />
  );
  return (
    <div className="stack" style={accentOf(cabinet)}>
      <title>{`${tournament.title} · Fairground`}</title>
      <Marquee tournament={tournament} cabinet={cabinet} />
      {isInCharge && <Desk tournament={tournament} />}
      <Entry tournament={tournament} />
      {status === 'open' && <Gathering tournament={tournament} ownId={ownId} />}
      {rounds.length > 0 && <Contest tournament={tournament} ownId={ownId} />}
      <div className={styles.notes}>
        <section className="panel stack" aria-labelledby="rules">
          <h2 id="rules">The rules</h2>
          <ul>
            {rulesOf(tournament).map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ul>
          <Link to="/tournaments">All tournaments</Link>
        </section>
        {howToPlay}
      </div>
    </div>
  );
}

export default function TournamentPage(): ReactNode {
  const { id = '' } = useParams();
  const { tournament, error } = useTournament(id);
  const cabinet = findCabinet(tournament?.game);
  if (tournament && cabinet) return <Loaded tournament={tournament} cabinet={cabinet} />;
  return tournament || error ? <NoTournament error={error} /> : <Loading>Finding the tournament</Loading>;
}
