import type { Playback } from '@fairground/client';
import type { ReplayIndex, Seat, Snapshot } from '@fairground/protocol';
import { Fragment, useRef, useState, type ReactNode } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import type { Cabinet } from '../games/cabinet.ts';
import { findCabinet } from '../games/index.ts';
import { CabinetFrame } from '../play/cabinet-frame.tsx';
import { usePlayer } from '../player/identity.ts';
import { PlayerName } from '../player/player-name.tsx';
import { RecordLink, Verdict } from '../room/ending.tsx';
import { FullScreenButton, toggleFullScreen } from '../stage/full-screen.tsx';
import { Billing } from '../tournaments/room.tsx';
import { Button, ButtonLink } from '../ui/button.tsx';
import { Deferred } from '../ui/deferred.tsx';
import { Banner, Loading } from '../ui/message.tsx';
import { useShortcuts } from '../ui/shortcut.ts';
import { parseTime } from './clock-time.ts';
import { KeyLegend } from './keys.tsx';
import { MomentDialog } from './moment-dialog.tsx';
import { NoReplay } from './no-replay.tsx';
import { PlaybackView } from './playback-view.tsx';
import styles from './replay-page.module.css';
import { MarkerShape } from './seek-bar.tsx';
import { Theatre } from './theatre.tsx';
import { Transport } from './transport.tsx';
import { usePlayback, usePlaybackState } from './use-playback.ts';

const MARKER_NAMES = [
  ['score', 'Score'],
  ['death', 'Death'],
] as const;

function Players({ seats }: { seats: Seat[] }): ReactNode {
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

function Notes({ cabinet, index, snapshot }: Omit<ScreeningProps, 'playback'>): ReactNode {
  const { result, createdAt, markers, matchId, game } = index;
  const shown = MARKER_NAMES.filter(([kind]) => markers.some((marker) => marker.kind === kind));
  return (
    <section className={styles.notes} aria-label="About this match">
      <div>
        <p>
          {!result && 'Still being played.'}
          {result && result.winner !== null && result.scores.length > 1 && (
            <Verdict state={{ ...snapshot, result }} seat={undefined} />
          )}{' '}
          {result && <b>Final score: {result.scores.map((score) => score.toLocaleString()).join(' – ')}</b>}
        </p>
        {result && cabinet.ReplayNote && (
          <Deferred fallback={null}>
            <cabinet.ReplayNote snapshot={snapshot} />
          </Deferred>
        )}
        <p className={styles.facts}>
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
        <ButtonLink to={`/play/${game}`}>Play this game</ButtonLink>
      </div>
      <KeyLegend />
    </section>
  );
}

interface ScreeningProps {
  playback: Playback;
  cabinet: Cabinet;
  index: ReplayIndex;
  snapshot: Snapshot;
}

function Screening({ playback, cabinet, index, snapshot }: ScreeningProps): ReactNode {
  const problem = usePlaybackState(playback, (state) => state.problem?.message);
  const theatre = useRef<HTMLDivElement>(null);
  const [sharedMs, setSharedMs] = useState<number>();
  const fullScreen = (): void => toggleFullScreen(theatre.current);
  useShortcuts(document.fullscreenEnabled ? { f: fullScreen } : {});
  const share = (): void => {
    playback.pause();
    setSharedMs(playback.state.halt === 'end' ? 0 : playback.state.atMs);
  };
  return (
    <CabinetFrame
      cabinet={cabinet}
      subtitle={
        <>
          {snapshot.tournament && <Billing place={snapshot.tournament} />}
          Replay of <Players seats={snapshot.seats.filter(({ kind }) => kind !== 'house')} /> ·{' '}
          {cabinet.describeRoom(snapshot.options)}
        </>
      }
      tools={
        <Button icon="qr" iconOnly="phone" onClick={share}>
          Share
        </Button>
      }
    >
      <Theatre
        ref={theatre}
        transport={
          <Transport playback={playback} apply={(move) => move(playback)}>
            <FullScreenButton onClick={fullScreen} />
          </Transport>
        }
      >
        {problem && <Banner text={problem} />}
        <PlaybackView playback={playback} cabinet={cabinet} />
      </Theatre>
      <Notes cabinet={cabinet} index={index} snapshot={snapshot} />
      {sharedMs !== undefined && (
        <MomentDialog matchId={index.matchId} atMs={sharedMs} onClose={() => setSharedMs(undefined)} />
      )}
    </CabinetFrame>
  );
}

function OpenReplay({ playback }: { playback: Playback }): ReactNode {
  const index = usePlaybackState(playback, (state) => state.index);
  const take = usePlaybackState(playback, (state) => state.take);
  const problem = usePlaybackState(playback, (state) => state.problem);
  const { matchId, segments, durationMs, result, game } = index;
  const cabinet = findCabinet(game);
  if (!cabinet)
    return (
      <NoReplay matchId={matchId} reason="invalid_reply" message="This game cannot be shown in a browser." />
    );
  if (problem?.code === 'spectating_off') return <NoReplay matchId={matchId} reason={problem.code} />;
  if (result && durationMs === 0) return <NoReplay matchId={matchId} reason="empty" />;
  if (segments.length === 0) return <NoReplay matchId={matchId} reason="early" />;
  if (take) return <Screening playback={playback} cabinet={cabinet} index={index} snapshot={take.snapshot} />;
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
