import type { Tournament } from '@fairground/protocol';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { accentOf, type Cabinet } from '../games/cabinet.ts';
import { findCabinet } from '../games/index.ts';
import { useWatchedRoom } from '../tv/aerial.ts';
import { Invitation } from '../tv/invitation.tsx';
import { Monitor } from '../tv/monitor.tsx';
import { Icon } from '../ui/icon.tsx';
import { Loading } from '../ui/message.tsx';
import { useMedia } from '../ui/use-media.ts';
import { Bracket } from './bracket.tsx';
import { Crowd } from './crowd.tsx';
import { EntrantName } from './entrant-name.tsx';
import { Fixtures } from './match-card.tsx';
import { NoTournament } from './no-tournament.tsx';
import { Commands, useIsInCharge } from './organiser.tsx';
import { Podium } from './podium.tsx';
import { Standings } from './standings.tsx';
import { Progress, StatusLamp } from './status.tsx';
import styles from './tv-channel.module.css';
import { directTournament, type OnAir } from './tv-director.ts';
import { useTournament } from './use-tournament.ts';
import { describeKind } from './wording.ts';

const DIRECT_MS = 250;
const PAGE_MS = 7000;
/** What fits at a size that can be read from the back of a room. The rest takes turns. */
const FITS = { leaders: 3, rows: 7, branch: 4, fixtures: 8, names: 48, portraitNames: 18 };

interface Props {
  tournament: Tournament;
}

/** Goes round the pages of a list. */
function usePage(length: number, size: number): { page: number; from: number; to: number; dots: ReactNode } {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((before) => before + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const pages = Math.max(1, Math.ceil(length / size));
  const page = turns % pages;
  const dots = pages > 1 && (
    <div className={styles.dots} role="img" aria-label={`Page ${page + 1} of ${pages}`}>
      {Array.from({ length: pages }, (_, dot) => (
        <i key={dot} data-lit={dot === page} />
      ))}
    </div>
  );
  return { page, from: page * size, to: (page + 1) * size, dots };
}

function useRoomOnAir(tournament: Tournament): string | undefined {
  const [onAir, setOnAir] = useState<OnAir | undefined>(() =>
    directTournament(undefined, tournament, performance.now()),
  );
  const direct = useEffectEvent(() => setOnAir(directTournament(onAir, tournament, performance.now())));
  useEffect(() => {
    const timer = setInterval(() => direct(), DIRECT_MS);
    return () => clearInterval(timer);
  }, []);
  return onAir?.roomId;
}

function Gathering({ tournament }: Props): ReactNode {
  const { id, entrants } = tournament;
  const size = useMedia('(orientation: portrait)') ? FITS.portraitNames : FITS.names;
  const { from, to, dots } = usePage(entrants.length, size);
  const most = Math.min(entrants.length, size);
  const crush = most > 30 ? 'packed' : most > 12 ? 'busy' : undefined;
  return (
    <div className={styles.gathering}>
      <Invitation path={`tournaments/${id}`} heading="Scan to enter" showsPath />
      <section className={styles.crowd} data-crush={crush} aria-label="Who is in">
        {entrants.length === 0 && <p>Who will be first?</p>}
        <Crowd tournament={tournament} entrants={entrants.slice(from, to)} />
        {dots}
      </section>
    </div>
  );
}

/** The leaders stay on, and the others take turns. */
function Table({ tournament }: Props): ReactNode {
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
function Branches({ tournament, columns }: Props & { columns: number }): ReactNode {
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

function Coming({ tournament }: Props): ReactNode {
  const { rounds, round, betweenRounds } = tournament;
  const pairings = rounds[betweenRounds ? round : round - 1]?.pairings ?? [];
  const { from, to, dots } = usePage(pairings.length, FITS.fixtures);
  return (
    <section className={styles.coming} aria-labelledby="coming">
      <h3 id="coming">{betweenRounds ? 'Up next' : 'To your places'}</h3>
      <Fixtures tournament={tournament} pairings={pairings.slice(from, to)} />
      {dots}
    </section>
  );
}

function Match({ tournament, cabinet, roomId }: Props & { cabinet: Cabinet; roomId: string }): ReactNode {
  const room = useWatchedRoom(roomId, 'spectator');
  const { tournament: place, matchId } = room?.snapshot ?? {};
  const pairing = place && tournament.rounds[place.round - 1]?.pairings[place.slot];
  const scores = pairing && [pairing, ...pairing.drawn].find((match) => match.matchId === matchId)?.scores;
  return (
    <section className={styles.match} aria-label="Live match">
      <div className={styles.picture}>
        {room ? <Monitor room={room} cabinet={cabinet} kind="feature" /> : <Loading>Tuning in</Loading>}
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

function Contest({ tournament, cabinet }: Props & { cabinet: Cabinet }): ReactNode {
  const roomId = useRoomOnAir(tournament);
  const isFinished = tournament.status === 'finished';
  const isKnockout = tournament.format === 'knockout';
  if (!roomId && isKnockout && !isFinished) return <Branches tournament={tournament} columns={3} />;
  let feature = <Coming tournament={tournament} />;
  if (roomId) feature = <Match key={roomId} {...{ tournament, cabinet, roomId }} />;
  else if (isFinished) {
    feature = (
      <div className={styles.ceremony}>
        <Podium tournament={tournament} />
      </div>
    );
  }
  const showsBracket = isKnockout && roomId !== undefined;
  return (
    <div className={styles.split} data-wide={showsBracket}>
      {feature}
      {showsBracket ? <Branches tournament={tournament} columns={2} /> : <Table tournament={tournament} />}
    </div>
  );
}

function OnTv({ tournament, cabinet }: Props & { cabinet: Cabinet }): ReactNode {
  const isInCharge = useIsInCharge(tournament);
  const { id, title, status } = tournament;
  return (
    <div className={styles.channel} style={accentOf(cabinet)} data-screen="tv">
      <div className={styles.heading}>
        <div>
          <h2>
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
      {status === 'open' && <Gathering tournament={tournament} />}
      {status === 'cancelled' && <p className={styles.calledOff}>This tournament was called off.</p>}
      {status !== 'open' && status !== 'cancelled' && <Contest tournament={tournament} cabinet={cabinet} />}
    </div>
  );
}

/** A tournament on the projector, from its first entrant to its podium. */
export function TournamentChannel({ id }: { id: string }): ReactNode {
  const { tournament, error } = useTournament(id);
  const cabinet = findCabinet(tournament?.game);
  if (tournament && cabinet) return <OnTv tournament={tournament} cabinet={cabinet} />;
  if (!tournament && !error) return <Loading>Tuning in</Loading>;
  return (
    <div className={styles.channel}>
      <NoTournament error={error} />
    </div>
  );
}
