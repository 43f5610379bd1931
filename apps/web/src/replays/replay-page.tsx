import type { Playback } from '@fairground/client';
import type { ReplayIndex, Seat, Snapshot } from '@fairground/protocol';
import {
  ErrorBanner,
  Button,
  FullScreenButton,
  GameFrame,
  Loading,
  parseTime,
  PlayerName,
  RecordLink,
  toggleFullScreen,
  useShortcuts,
  WinnerText,
  type GameView,
} from '@fairground/view';
import { Fragment, useRef, useState, type ReactNode } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import { PlayLink } from '../games/play-link.tsx';
import { useMatchView } from '../installed/use-match-view.ts';
import { usePlayer } from '../api/identity.ts';
import { TournamentLabel } from '../tournaments/room.tsx';
import { Deferred } from '../ui/deferred.tsx';
import { KeyLegend } from './keys.tsx';
import { MomentDialog } from './moment-dialog.tsx';
import { NoReplay } from './no-replay.tsx';
import { PlaybackControls } from './playback-controls.tsx';
import { PlaybackView } from './playback-view.tsx';
import { Ranking } from './ranking.tsx';
import styles from './replay-page.module.css';
import { MarkerShape } from './seek-bar.tsx';
import { usePlayback } from './use-playback.ts';
import { usePlaybackState } from './use-playback-state.ts';
import { ViewerLayout } from './viewer-layout.tsx';

const MARKER_NAMES = [
  ['score', 'Score'],
  ['death', 'Death'],
] as const;

/** More than this are counted, not named. */
const NAMED_PLAYERS = 4;

function Players({ seats }: { seats: Seat[] }): ReactNode {
  if (seats.length > NAMED_PLAYERS) return `${seats.length} players`;
  return seats.map((seat, place) => {
    const name = <PlayerName seat={seat} among={seats} />;
    return (
      <Fragment key={place}>
        {place > 0 && (place === seats.length - 1 ? ' and ' : ', ')}
        {seat.playerId === null ? name : <Link to={`/players/${seat.playerId}`}>{name}</Link>}
      </Fragment>
    );
  });
}

function Notes({ gameView, index, snapshot }: Omit<ReplayScreenProps, 'playback'>): ReactNode {
  const { result, createdAt, markers, matchId, game } = index;
  const isRanked = !!result && result.scores.length > 2;
  const shown = MARKER_NAMES.filter(([kind]) => markers.some((marker) => marker.kind === kind));
  return (
    <section className={`row ${styles.notes}`} aria-label="About this match">
      <div>
        <p>
          {!result && 'Still being played.'}
          {result && result.winner !== null && result.scores.length > 1 && (
            <WinnerText state={{ ...snapshot, result }} seat={undefined} />
          )}{' '}
          {result && !isRanked && (
            <b>Final score: {result.scores.map((score) => score.toLocaleString()).join(' – ')}</b>
          )}
        </p>
        {isRanked && <Ranking seats={snapshot.seats} scores={result.scores} />}
        {result && gameView.ReplayNote && (
          <Deferred fallback={null}>
            <gameView.ReplayNote snapshot={snapshot} />
          </Deferred>
        )}
        <p className={`hint ${styles.facts}`}>
          <time dateTime={createdAt}>
            {new Date(createdAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
          </time>
          {shown.map(([kind, name]) => (
            <span key={kind}>
              <MarkerShape kind={kind} /> {name}
            </span>
          ))}
        </p>
      </div>
      <div className="row">
        {result && <RecordLink matchId={matchId} />}
        <PlayLink game={game}>Play this game</PlayLink>
      </div>
      <KeyLegend />
    </section>
  );
}

interface ReplayScreenProps {
  playback: Playback;
  gameView: GameView;
  index: ReplayIndex;
  snapshot: Snapshot;
}

function ReplayScreen({ playback, gameView, index, snapshot }: ReplayScreenProps): ReactNode {
  const problem = usePlaybackState(playback, (state) => state.problem);
  const layout = useRef<HTMLDivElement>(null);
  const [sharedMs, setSharedMs] = useState<number>();
  const fullScreen = (): void => toggleFullScreen(layout.current);
  useShortcuts(document.fullscreenEnabled ? { f: fullScreen } : {});
  const share = (): void => {
    playback.pause();
    setSharedMs(playback.state.halt === 'end' ? 0 : playback.state.atMs);
  };
  return (
    <GameFrame
      gameView={gameView}
      subtitle={
        <>
          {snapshot.tournament && <TournamentLabel place={snapshot.tournament} />}
          Replay of <Players seats={snapshot.seats.filter(({ kind }) => kind !== 'house')} /> ·{' '}
          {gameView.describeRoom(snapshot.options)}
        </>
      }
      tools={
        <Button icon="qr" iconOnly="phone" onClick={share}>
          Share
        </Button>
      }
    >
      <ViewerLayout
        ref={layout}
        controls={
          <PlaybackControls playback={playback} apply={(command) => command(playback)}>
            <FullScreenButton onClick={fullScreen} />
          </PlaybackControls>
        }
      >
        {problem && <ErrorBanner error={problem} />}
        <PlaybackView playback={playback} gameView={gameView} />
      </ViewerLayout>
      <Notes gameView={gameView} index={index} snapshot={snapshot} />
      {sharedMs !== undefined && (
        <MomentDialog matchId={index.matchId} atMs={sharedMs} onClose={() => setSharedMs(undefined)} />
      )}
    </GameFrame>
  );
}

function OpenReplay({ playback }: { playback: Playback }): ReactNode {
  const index = usePlaybackState(playback, (state) => state.index);
  const take = usePlaybackState(playback, (state) => state.take);
  const problem = usePlaybackState(playback, (state) => state.problem);
  const { matchId, segments, durationMs, result } = index;
  const gameView = useMatchView(index);
  if (gameView === undefined) return <Loading>Finding the replay</Loading>;
  if (!gameView)
    return (
      <NoReplay matchId={matchId} reason="invalid_reply" message="This game cannot be shown in a browser." />
    );
  if (problem?.code === 'spectating_off') return <NoReplay matchId={matchId} reason={problem.code} />;
  if (result && durationMs === 0) return <NoReplay matchId={matchId} reason="empty" />;
  if (segments.length === 0) return <NoReplay matchId={matchId} reason="early" />;
  if (take)
    return <ReplayScreen playback={playback} gameView={gameView} index={index} snapshot={take.snapshot} />;
  if (problem) return <NoReplay matchId={matchId} reason={problem.code} message={problem.message} />;
  return <Loading>Finding the replay</Loading>;
}

function ReplayOf({ matchId, atMs }: { matchId: string; atMs: number }): ReactNode {
  const reply = usePlayback(matchId, atMs);
  if (!reply) return <Loading>Finding the replay</Loading>;
  if (!reply.ok)
    return <NoReplay matchId={matchId} reason={reply.error.code} message={reply.error.message} />;
  return <OpenReplay playback={reply.playback} />;
}

export default function ReplayPage(): ReactNode {
  const { matchId = '' } = useParams();
  const [query] = useSearchParams();
  // Who is asking decides whether a private replay opens.
  return <ReplayOf key={usePlayer()?.id} matchId={matchId} atMs={parseTime(query.get('t') ?? '')} />;
}
