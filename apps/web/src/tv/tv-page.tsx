import {
  accentOf,
  FullScreenButton,
  isBusy,
  Loading,
  toggleFullScreen,
  useShortcuts,
  type GameView,
} from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { findView } from '../api/catalog.ts';
import { api } from '../api/identity.ts';
import { useArcadeName, useEnabledViews } from '../api/server-info.ts';
import { useLiveContests } from '../contests/use-live-contests.ts';
import { isOpenToPeople, pathOfContest } from '../contests/wording.ts';
import { useWatchedRoom } from '../monitor/spectator-pool.ts';
import { RoomScreen } from '../party/room-screen.tsx';
import { ScreenPage } from '../party/screen-page.tsx';
import { SoundSwitch } from '../ui/sound-switch.tsx';
import { useWakeLock } from '../ui/use-wake-lock.ts';
import { LiveMatch } from './captioned-match.tsx';
import { ChallengeChannel } from './challenge-channel.tsx';
import { Invitation } from './invitation.tsx';
import { Playlist } from './playlist.ts';
import { ReplayLoop } from './replay-loop.tsx';
import { TournamentChannel } from './tournament-channel.tsx';
import styles from './tv-page.module.css';
import { useSchedule } from './use-schedule.ts';

const WALL_SIZE = 6;
const IDLE_POSTERS = 6;
/** Any further games are in a menu. */
const LINKED_GAMES = 5;

interface ChannelChoice {
  /** Undefined for all games. */
  gameView: GameView | undefined;
  isWall: boolean;
}

function pathOf({ gameView, isWall }: ChannelChoice): string {
  const query = new URLSearchParams({
    ...(gameView && { game: gameView.id }),
    ...(isWall && { view: 'wall' }),
  });
  return `/tv?${query.toString()}`;
}

function MoreChannels({ games, gameView, isWall }: ChannelChoice & { games: GameView[] }): ReactNode {
  const navigate = useNavigate();
  if (games.length === 0) return null;
  return (
    <select
      aria-label="More games"
      value={gameView && games.includes(gameView) ? gameView.id : ''}
      onChange={({ target }) => void navigate(pathOf({ gameView: findView(target.value), isWall }))}
    >
      <option value="" disabled>
        More games
      </option>
      {games.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </select>
  );
}

function Idle({ gameView }: { gameView: GameView | undefined }): ReactNode {
  const enabled = useEnabledViews();
  return (
    <section className={styles.idle}>
      <h2>The stage is yours</h2>
      <p>Start {gameView?.title ?? 'any game'}, and you are on this screen.</p>
      <div className={`centered ${styles.posters}`} aria-hidden="true">
        {(gameView ? [gameView] : enabled.slice(0, IDLE_POSTERS)).map((each) => (
          <div key={each.id} className="artwork" style={accentOf(each)}>
            <each.Artwork />
            {each.title}
          </div>
        ))}
      </div>
    </section>
  );
}

function Channel({ gameView, isWall }: ChannelChoice): ReactNode {
  const { roomIds, error, drop } = useSchedule(gameView?.id, isWall ? WALL_SIZE : 1);
  const [playlist] = useState(
    () =>
      new Playlist(api(), async () => {
        const reply = await api().highlights(gameView?.id);
        return reply.ok ? reply.value.matches : [];
      }),
  );
  const [first] = roomIds ?? [];
  return (
    <>
      {!roomIds && <Loading>Tuning in</Loading>}
      {roomIds?.length === 0 && <ReplayLoop playlist={playlist} idle={<Idle gameView={gameView} />} />}
      {first && !isWall && <LiveMatch key={first} roomId={first} kind="feature" onHidden={drop} />}
      {roomIds && first && isWall && (
        <>
          <div className={styles.wall} data-tiles={roomIds.length}>
            {roomIds.map((roomId) => (
              <LiveMatch key={roomId} roomId={roomId} kind="tile" onHidden={drop} />
            ))}
          </div>
          <h2 className={styles.wallTitle}>Live around the hall</h2>
        </>
      )}
      <div className={styles.offline} role="status">
        {error && <p>{isBusy(error) ? 'The arcade is busy. Trying again…' : 'Reconnecting…'}</p>}
      </div>
    </>
  );
}

/** One party room, for those who play in it from their phones. */
function RoomChannel({ roomId }: { roomId: string }): ReactNode {
  const room = useWatchedRoom(roomId, 'spectator');
  const gameView = findView(room?.snapshot.game);
  return (
    <ScreenPage title="Big screen" style={gameView && accentOf(gameView)} isInPlay={room !== undefined}>
      {room && gameView ? <RoomScreen room={room} gameView={gameView} /> : <Loading>Tuning in</Loading>}
    </ScreenPage>
  );
}

/** Invites the room to a contest that it can enter, or else to play. */
function OpenInvitation({ gameView }: { gameView: GameView | undefined }): ReactNode {
  const contests = useLiveContests().value ?? [];
  const open = contests.find((each) => isOpenToPeople(each) && each.visibility === 'public' && !each.group);
  if (open)
    return <Invitation path={pathOfContest(open).slice(1)} heading={`Join ${open.title}`} showsPath />;
  return <Invitation path={gameView ? `play/${gameView.id}` : ''} />;
}

export default function TvPage(): ReactNode {
  const roomId = useSearchParams()[0].get('room')?.trim().toLowerCase();
  return roomId ? <RoomChannel key={roomId} roomId={roomId} /> : <Channels />;
}

function Channels(): ReactNode {
  const [address] = useSearchParams();
  const gameView = findView(address.get('game')?.trim());
  const isWall = address.get('view')?.trim().toLowerCase() === 'wall';
  const tournamentId = address.get('tournament')?.trim();
  const challengeId = address.get('challenge')?.trim();
  const isContest = !!(tournamentId ?? challengeId);
  const fullScreen = (): void => toggleFullScreen(document.documentElement);
  useShortcuts(document.fullscreenEnabled ? { f: fullScreen } : {});
  const name = useArcadeName();
  const games = useEnabledViews();
  const channels = [undefined, ...games.slice(0, LINKED_GAMES)];
  useWakeLock();
  return (
    <main className={styles.tv}>
      <title>TV · Fairground</title>
      <div className={styles.bar}>
        <h1>
          <Link to="/" title="Back to the hall">
            <bdi>{name}</bdi> <span>TV</span>
          </Link>
        </h1>
        <nav className={styles.channels} aria-label="Channel">
          {channels.map((each) => (
            <Link
              key={each?.id ?? ''}
              to={pathOf({ gameView: each, isWall })}
              style={each && accentOf(each)}
              aria-current={each === gameView && !isContest}
            >
              {each?.title ?? 'All games'}
            </Link>
          ))}
          <MoreChannels games={games.slice(LINKED_GAMES)} {...{ gameView, isWall }} />
        </nav>
        <div className={styles.knobs}>
          {!isContest && (
            <Link to={pathOf({ gameView, isWall: !isWall })}>{isWall ? 'One game' : 'Wall'}</Link>
          )}
          <SoundSwitch iconOnly="always" />
          <FullScreenButton onClick={fullScreen} />
        </div>
      </div>
      {tournamentId ? (
        <TournamentChannel key={tournamentId} id={tournamentId} />
      ) : challengeId ? (
        <ChallengeChannel key={challengeId} id={challengeId} />
      ) : (
        <>
          <Channel key={pathOf({ gameView, isWall })} gameView={gameView} isWall={isWall} />
          <OpenInvitation gameView={gameView} />
        </>
      )}
    </main>
  );
}
