import { useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { accentOf, type Cabinet } from '../games/cabinet.ts';
import { CABINETS, findCabinet } from '../games/index.ts';
import { api } from '../player/identity.ts';
import { SoundSwitch } from '../shell/header.tsx';
import { FullScreenButton, toggleFullScreen } from '../stage/full-screen.tsx';
import { TournamentChannel } from '../tournaments/tv-channel.tsx';
import { Loading } from '../ui/message.tsx';
import { useShortcuts } from '../ui/shortcut.ts';
import { useWakeLock } from '../ui/use-wake-lock.ts';
import { Invitation } from './invitation.tsx';
import { Playlist } from './playlist.ts';
import { LiveProgramme } from './programme.tsx';
import { Reruns } from './reruns.tsx';
import styles from './tv-page.module.css';
import { useSchedule } from './use-schedule.ts';

const WALL_SIZE = 6;
const CHANNELS = [undefined, ...CABINETS];

interface Tuning {
  /** Undefined for all games. */
  cabinet: Cabinet | undefined;
  isWall: boolean;
}

function pathOf({ cabinet, isWall }: Tuning): string {
  const query = new URLSearchParams({
    ...(cabinet && { game: cabinet.id }),
    ...(isWall && { view: 'wall' }),
  });
  return `/tv?${query.toString()}`;
}

function Idle({ cabinet }: { cabinet: Cabinet | undefined }): ReactNode {
  return (
    <section className={styles.idle}>
      <h2>The stage is yours</h2>
      <p>Start {cabinet?.title ?? 'any game'}, and you are on this screen.</p>
      <div className={styles.posters} aria-hidden="true">
        {(cabinet ? [cabinet] : CABINETS).map((each) => (
          <div key={each.id} style={accentOf(each)}>
            <each.Artwork />
            {each.title}
          </div>
        ))}
      </div>
    </section>
  );
}

function Channel({ cabinet, isWall }: Tuning): ReactNode {
  const { roomIds, isOffline, drop } = useSchedule(cabinet?.id, isWall ? WALL_SIZE : 1);
  const [playlist] = useState(() => new Playlist(api(), cabinet?.id));
  const [first] = roomIds ?? [];
  return (
    <>
      {!roomIds && <Loading>Tuning in</Loading>}
      {roomIds?.length === 0 && <Reruns playlist={playlist} idle={<Idle cabinet={cabinet} />} />}
      {first && !isWall && <LiveProgramme key={first} roomId={first} kind="feature" onHidden={drop} />}
      {roomIds && first && isWall && (
        <>
          <div className={styles.wall} data-tiles={roomIds.length}>
            {roomIds.map((roomId) => (
              <LiveProgramme key={roomId} roomId={roomId} kind="tile" onHidden={drop} />
            ))}
          </div>
          <h2 className={styles.wallTitle}>Live around the hall</h2>
        </>
      )}
      <div className={styles.offline} role="status">
        {isOffline && <p>Reconnecting…</p>}
      </div>
    </>
  );
}

export default function TvPage(): ReactNode {
  const [address] = useSearchParams();
  const cabinet = findCabinet(address.get('game')?.trim());
  const isWall = address.get('view')?.trim().toLowerCase() === 'wall';
  const tournamentId = address.get('tournament')?.trim();
  const fullScreen = (): void => toggleFullScreen(document.documentElement);
  useShortcuts(document.fullscreenEnabled ? { f: fullScreen } : {});
  useWakeLock();
  return (
    <main className={styles.tv}>
      <title>TV · Fairground</title>
      <div className={styles.bar}>
        <h1>
          <Link to="/" title="Back to the hall">
            Fairground <span>TV</span>
          </Link>
        </h1>
        <nav className={styles.channels} aria-label="Channel">
          {CHANNELS.map((each) => (
            <Link
              key={each?.id ?? ''}
              to={pathOf({ cabinet: each, isWall })}
              style={each && accentOf(each)}
              aria-current={each === cabinet && !tournamentId}
            >
              {each?.title ?? 'All games'}
            </Link>
          ))}
        </nav>
        <div className={styles.knobs}>
          {!tournamentId && (
            <Link to={pathOf({ cabinet, isWall: !isWall })}>{isWall ? 'One game' : 'Wall'}</Link>
          )}
          <SoundSwitch iconOnly="always" />
          <FullScreenButton onClick={fullScreen} />
        </div>
      </div>
      {tournamentId ? (
        <TournamentChannel key={tournamentId} id={tournamentId} />
      ) : (
        <>
          <Channel key={pathOf({ cabinet, isWall })} cabinet={cabinet} isWall={isWall} />
          <Invitation path={cabinet ? `play/${cabinet.id}` : ''} />
        </>
      )}
    </main>
  );
}
