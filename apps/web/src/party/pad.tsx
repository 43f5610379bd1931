import type { Room } from '@fairground/client';
import { placeOf, TICKS_PER_SECOND, type PadUpdate, type Seat, type Snapshot } from '@fairground/protocol';
import {
  Emblem,
  formatTime,
  lookOf,
  ordinal,
  PadControls,
  useInterval,
  useSnapshot,
  vibrate,
  type GameView,
  type RoomViewProps,
} from '@fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { connect } from '../api/connection.ts';
import { Deferred } from '../ui/deferred.tsx';
import { useWakeLock } from '../ui/use-wake-lock.ts';
import styles from './pad.module.css';
import { useIsExplaining } from './room-screen.tsx';
import { explanationOf } from './screen.tsx';

/** A link that has not answered in this long is given up for a new one, as a phone needs when it changes network. */
const LINK_CHECK_MS = 2500;
/** Milliseconds of vibration. */
const BUZZES = { point: 15, hit: [90, 40, 160], start: [40, 60, 40] };

const standingSchema = z.object({
  scores: z.array(z.number()).default([]),
  tick: z.number().optional(),
  endTick: z.number().optional(),
});

interface Standing {
  score: number;
  rank: number;
  secondsLeft: number | undefined;
  hitAt?: number;
}

/** From the newer of the last snapshot and the last update. */
function standingOf({ view }: Snapshot, seat: number, update: PadUpdate | undefined): Standing {
  const { scores, tick = 0, endTick } = standingSchema.parse(view);
  const score = scores[seat] ?? 0;
  const latest = update && update.tick > tick ? update : { score, rank: placeOf(score, scores), tick };
  const secondsLeft =
    endTick === undefined ? undefined : Math.ceil((endTick - latest.tick) / TICKS_PER_SECOND);
  return { ...latest, secondsLeft };
}

function useStanding(room: Room, snapshot: Snapshot, seat: number): Standing {
  const [heard, setHeard] = useState<{ matchId: string; update: PadUpdate }>();
  useEffect(
    () => room.padUpdates.add((update) => setHeard({ matchId: room.snapshot.matchId, update })),
    [room],
  );
  const standing = standingOf(snapshot, seat, heard?.matchId === snapshot.matchId ? heard.update : undefined);
  const { score, hitAt } = standing;
  const isPlaying = snapshot.phase === 'playing';
  useEffect(() => void (score !== 0 && vibrate(BUZZES.point)), [score]);
  useEffect(() => void (hitAt !== undefined && vibrate(BUZZES.hit)), [hitAt]);
  useEffect(() => void (isPlaying && vibrate(BUZZES.start)), [isPlaying]);
  return standing;
}

interface PadPageProps {
  player: Pick<Seat, 'name' | 'emblem'> | undefined;
  /** Stand beside the name. */
  figures?: ReactNode;
  /** Stays in sight while the page scrolls. */
  status?: ReactNode;
  tools?: ReactNode;
  /** `fixed` fills the window, and nothing scrolls. `wide` has room for a game's full picture. */
  size?: 'fixed' | 'wide';
  children: ReactNode;
}

/** A phone's page in its player's colour. It keeps the phone awake, and its link alive. */
export function PadPage({ player, figures, status, tools, size, children }: PadPageProps): ReactNode {
  const look = player?.emblem === undefined ? undefined : lookOf(player.emblem);
  useWakeLock();
  useInterval(() => void (document.hidden || connect().checkLink(LINK_CHECK_MS)), LINK_CHECK_MS);
  return (
    <section
      className={styles.page}
      style={look && { '--accent': look.color }}
      data-size={size}
      aria-label="Your pad"
    >
      <header>
        {player?.emblem !== undefined && <Emblem emblem={player.emblem} />}
        <p>
          <bdi className="truncate">{player?.name}</bdi>
          <small aria-hidden="true">{look?.title}</small>
        </p>
        <dl>{figures}</dl>
      </header>
      <div className={styles.status}>{status}</div>
      <div className={styles.body}>{children}</div>
      <footer className="row">{tools}</footer>
    </section>
  );
}

export function Figure({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function PadMessage({ title, children }: { title: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className={`stack ${styles.message}`}>
      <h2 aria-live="polite">{title}</h2>
      {children}
    </div>
  );
}

function Input({
  room,
  gameView,
  controls,
}: {
  room: Room;
  gameView: GameView;
  controls: NonNullable<RoomViewProps['controls']>;
}): ReactNode {
  const { keys, Pad: OwnPad } = gameView.party ?? {};
  if (keys) return <PadControls keys={keys} input={controls.input} />;
  return <Deferred>{OwnPad && <OwnPad source={room} controls={controls} />}</Deferred>;
}

interface PadProps {
  room: Room;
  gameView: GameView;
  playerId: string | undefined;
  /** Undefined for a player who has no seat in this match. */
  controls: RoomViewProps['controls'];
  tools: ReactNode;
  /** What can be done before a match, and after one. */
  inLobby?: ReactNode;
  afterMatch?: ReactNode;
  /** The heading for a player who has no seat. */
  withoutSeat?: string;
}

/** A party match on a phone: the controls and the player's own figures. It draws no field. */
export function Pad({
  room,
  gameView,
  playerId,
  controls,
  tools,
  inLobby,
  afterMatch,
  withoutSeat = 'You play in the next round',
}: PadProps): ReactNode {
  const snapshot = useSnapshot(room);
  const { lobby, phase, seats, queue } = snapshot;
  const isExplaining = useIsExplaining(room);
  const { score, rank, secondsLeft, hitAt } = useStanding(room, snapshot, controls?.seat ?? -1);
  const isInMatch = controls !== undefined && !lobby && !isExplaining;
  const figures = isInMatch && (
    <>
      <Figure label="Score">{score.toLocaleString()}</Figure>
      <Figure label="Rank">{ordinal(rank)}</Figure>
      {secondsLeft !== undefined && <Figure label="Time">{formatTime(1000 * secondsLeft)}</Figure>}
    </>
  );

  function body(): ReactNode {
    if (lobby || isExplaining) {
      return (
        <PadMessage title={gameView.party?.title}>
          {explanationOf(gameView, true).map((line) => (
            <p key={line}>{line}</p>
          ))}
          {lobby && inLobby}
        </PadMessage>
      );
    }
    if (!controls)
      return (
        <PadMessage title={withoutSeat}>
          There was no seat for you in this one. Watch the big screen.
        </PadMessage>
      );
    if (phase === 'over') return <PadMessage title={`You came ${ordinal(rank)}`}>{afterMatch}</PadMessage>;
    return (
      <>
        <Input room={room} gameView={gameView} controls={controls} />
        {phase !== 'playing' && (
          <p className={styles.notice} role="status">
            {phase === 'paused' ? 'Paused' : 'Find yourself on the big screen'}
          </p>
        )}
        {hitAt !== undefined && <i key={hitAt} className={styles.hit} />}
      </>
    );
  }

  const player = [...seats, ...queue].find((each) => each.playerId === playerId);
  return (
    <PadPage player={player} figures={figures} tools={tools} size="fixed">
      {body()}
    </PadPage>
  );
}
