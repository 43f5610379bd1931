import type { Tournament } from '@fairground/protocol';
import { accentOf, Icon, Loading, useInterval, useMedia, type GameView } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useMatchView } from '../installed/use-match-view.ts';
import { NoTournament } from '../tournaments/no-tournament.tsx';
import { Bracket } from '../tournaments/parts/bracket.tsx';
import { EntrantList } from '../tournaments/parts/entrant-list.tsx';
import { EntrantName } from '../tournaments/parts/entrant-name.tsx';
import { Pairings } from '../tournaments/parts/match-card.tsx';
import { Commands, useIsInCharge } from '../tournaments/parts/organiser.tsx';
import { TournamentPodium } from '../tournaments/parts/podium.tsx';
import { Standings } from '../tournaments/parts/standings.tsx';
import { StatusLamp } from '../contests/status.tsx';
import { Progress } from '../tournaments/parts/status.tsx';
import { useTournament } from '../tournaments/parts/use-tournament.ts';
import { describeKind } from '../contests/wording.ts';
import { Invitation } from './invitation.tsx';
import monitor from '../monitor/monitor.module.css';
import { Monitor } from '../monitor/monitor.tsx';
import { useWatchedRoom } from '../monitor/spectator-pool.ts';
import { pickPairing } from './pick-pairing.ts';
import styles from './tournament-channel.module.css';

const DIRECT_MS = 250;
const PAGE_MS = 7000;
/** What fits at a size that can be read from the back of a room. The rest takes turns. */
const FITS = { leaders: 3, rows: 7, branch: 4, pairings: 8, names: 48, portraitNames: 18 };

interface Props {
  tournament: Tournament;
}

/** Goes round the pages of a list. */
function usePage(length: number, size: number): { page: number; from: number; to: number; dots: ReactNode } {
  const [turns, setTurns] = useState(0);
  useInterval(() => setTurns((before) => before + 1), PAGE_MS);
  const pages = Math.max(1, Math.ceil(length / size));
  const page = turns % pages;
  const dots = pages > 1 && (
    <div className={`centered ${styles.dots}`} role="img" aria-label={`Page ${page + 1} of ${pages}`}>
      {Array.from({ length: pages }, (_, dot) => (
        <i key={dot} data-lit={dot === page} />
      ))}
    </div>
  );
  return { page, from: page * size, to: (page + 1) * size, dots };
}

function useRoomOnAir(tournament: Tournament): string | undefined {
  const [onAir, setOnAir] = useState(() => pickPairing(undefined, tournament, performance.now()));
  useInterval(() => setOnAir(pickPairing(onAir, tournament, performance.now())), DIRECT_MS);
  return onAir?.roomId;
}

function EntryScreen({ tournament }: Props): ReactNode {
  const { id, entrants } = tournament;
  const size = useMedia('(orientation: portrait)') ? FITS.portraitNames : FITS.names;
  const { from, to, dots } = usePage(entrants.length, size);
  const most = Math.min(entrants.length, size);
  const density = most > 30 ? 'packed' : most > 12 ? 'busy' : undefined;
  return (
    <div className={styles.entryScreen}>
      <Invitation path={`tournaments/${id}`} heading="Scan to enter" showsPath />
      <section className={styles.entrants} data-density={density} aria-label="Who is in">
        {entrants.length === 0 && <p>Who will be first?</p>}
        <EntrantList tournament={tournament} entrants={entrants.slice(from, to)} />
        {dots}
      </section>
    </div>
  );
}

/** The leaders stay on, and the others take turns. */
function StandingsBoard({ tournament }: Props): ReactNode {
  const [leaders, others] = [
    tournament.entrants.slice(0, FITS.leaders),
    tournament.entrants.slice(FITS.leaders),
  ];
  const { from, to, dots } = usePage(others.length, FITS.rows);
  return (
    <section className={styles.board} aria-label="Standings">
      <Standings tournament={tournament} entrants={[...leaders, ...others.slice(from, to)]} />
      {dots}
    </section>
  );
}

/** The current round and those after it, a branch at a time. */
function BracketBoard({ tournament, columns }: Props & { columns: number }): ReactNode {
  const { rounds, round } = tournament;
  const from = Math.max(1, Math.min(round, rounds.length - columns + 1));
  const { page, dots } = usePage(rounds[from - 1]?.pairings.length ?? 0, FITS.branch);
  return (
    <section className={styles.board} aria-label="Bracket">
      <Bracket {...{ tournament, from, columns }} branch={{ index: page, size: FITS.branch }} />
      {dots}
    </section>
  );
}

function UpcomingPairings({ tournament }: Props): ReactNode {
  const { rounds, round, betweenRounds } = tournament;
  const pairings = rounds[betweenRounds ? round : round - 1]?.pairings ?? [];
  const { from, to, dots } = usePage(pairings.length, FITS.pairings);
  return (
    <section className={styles.coming} aria-labelledby="coming">
      <h3 id="coming">{betweenRounds ? 'Up next' : 'To your places'}</h3>
      <Pairings tournament={tournament} pairings={pairings.slice(from, to)} />
      {dots}
    </section>
  );
}

function Match({ tournament, gameView, roomId }: Props & { gameView: GameView; roomId: string }): ReactNode {
  const room = useWatchedRoom(roomId, 'spectator');
  const { tournament: place, matchId } = room?.snapshot ?? {};
  const pairing = place && tournament.rounds[place.round - 1]?.pairings[place.slot];
  const scores = pairing && [pairing, ...pairing.drawn].find((match) => match.matchId === matchId)?.scores;
  return (
    <section className={styles.match} aria-label="Live match">
      <div className={`${monitor.frame} ${styles.picture}`}>
        {room ? <Monitor source={room} gameView={gameView} kind="feature" /> : <Loading>Tuning in</Loading>}
      </div>
      <ul>
        {pairing?.players.map(
          (playerId, seat) =>
            playerId && (
              <li key={playerId} data-won={playerId === pairing.winner}>
                {playerId === pairing.winner && <Icon name="trophy" />}
                <EntrantName tournament={tournament} playerId={playerId} />
                <b>{scores?.[seat]?.toLocaleString()}</b>
              </li>
            ),
        )}
      </ul>
    </section>
  );
}

function RunningScreen({ tournament, gameView }: Props & { gameView: GameView }): ReactNode {
  const roomId = useRoomOnAir(tournament);
  const isFinished = tournament.status === 'finished';
  const isKnockout = tournament.format === 'knockout';
  if (!roomId && isKnockout && !isFinished) return <BracketBoard tournament={tournament} columns={3} />;
  let feature = <UpcomingPairings tournament={tournament} />;
  if (roomId) feature = <Match key={roomId} {...{ tournament, gameView, roomId }} />;
  else if (isFinished) {
    feature = (
      <div className={styles.ceremony}>
        <TournamentPodium tournament={tournament} />
      </div>
    );
  }
  const showsBracket = isKnockout && roomId !== undefined;
  return (
    <div className={styles.split} data-wide={showsBracket}>
      {feature}
      {showsBracket ? (
        <BracketBoard tournament={tournament} columns={2} />
      ) : (
        <StandingsBoard tournament={tournament} />
      )}
    </div>
  );
}

function OnTv({ tournament, gameView }: Props & { gameView: GameView }): ReactNode {
  const isInCharge = useIsInCharge(tournament);
  const { id, title, status } = tournament;
  return (
    <div className={styles.channel} style={accentOf(gameView)} data-screen="tv">
      <div className={styles.heading}>
        <div>
          <h2 className="truncate">
            <Link to={`/tournaments/${id}`}>
              <bdi>{title}</bdi>
            </Link>
          </h2>
          <p className="soft">{describeKind(tournament)}</p>
        </div>
        {isInCharge && (
          <div className={`row ${styles.commands}`}>
            <Commands tournament={tournament} />
          </div>
        )}
        <p className={styles.progress}>
          <StatusLamp status={status} /> <Progress tournament={tournament} />
        </p>
      </div>
      {status === 'open' && <EntryScreen tournament={tournament} />}
      {status === 'cancelled' && <p className={styles.calledOff}>This tournament was called off.</p>}
      {status !== 'open' && status !== 'cancelled' && (
        <RunningScreen tournament={tournament} gameView={gameView} />
      )}
    </div>
  );
}

/** A tournament on the projector, from its first entrant to its podium. */
export function TournamentChannel({ id }: { id: string }): ReactNode {
  const { tournament, error } = useTournament(id);
  const gameView = useMatchView(tournament);
  if (tournament && gameView) return <OnTv tournament={tournament} gameView={gameView} />;
  if (tournament ? gameView === undefined : !error) return <Loading>Tuning in</Loading>;
  return (
    <div className={styles.channel}>
      <NoTournament error={error} />
    </div>
  );
}
