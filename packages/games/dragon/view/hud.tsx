import { membersOf, PlayerName, useSnapshot, useTick, type Seat, type SnapshotSource } from 'fairground/view';
import { Fragment, type ReactNode } from 'react';
import { EGG_COUNT, type DragonSnapshot } from '../spec.ts';
import { isUnrankedRestart } from './ending.tsx';
import { Figure } from './figure.tsx';
import styles from './hud.module.css';
import { dragonsIn, followedDragon } from './render/camera.ts';
import { clockTime } from './render/clock.ts';
import { eggShapes } from './render/figures.ts';
import { COLORS, hideOf } from './render/palette.ts';

const HEART = 'M12 21C4 15 2 11.5 2 8a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2c0 3.5-2 7-10 13z';
const FLAME = 'M13 1c1 6 7 8 7 14a8 8 0 0 1-16 0c0-3 1-5 3-7 0 2 1 3 2 4 0-5 1-8 4-11z';

interface HudProps {
  source: SnapshotSource<DragonSnapshot>;
  seat: number | undefined;
  chosen: number | undefined;
}

interface MeterProps {
  label: string;
  icon: string;
  value: number;
  most: number;
  children: ReactNode;
}

function Meter({ label, icon, value, most, children }: MeterProps): ReactNode {
  return (
    <div
      className={styles.meter}
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={most}
      data-full={value === most}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
      <span>
        <i style={{ scale: `${value / most} 1` }} />
      </span>
      <b>{children}</b>
    </div>
  );
}

export function Hud({ source, seat, chosen }: HudProps): ReactNode {
  const { view, stage } = useSnapshot(source);
  const tick = useTick(source);
  if (!stage) return null;
  const dragon = followedDragon(view, seat, chosen);
  const life = view.life[dragon?.seat ?? 0] ?? 0;
  const wait = Math.max(0, (dragon?.fireAt ?? 0) - tick);
  return (
    <div className={styles.hud} role="group" aria-label="Life and score">
      <Meter label="Life" icon={HEART} value={life} most={stage.fullLife}>
        {life}
      </Meter>
      <p className={styles.score}>
        <svg viewBox="-21 -28 42 52" aria-hidden="true">
          <Figure shapes={eggShapes(COLORS.ripe, true)} />
        </svg>
        <output key={view.score} aria-label="Score">
          {view.score}
        </output>
        <span>/{EGG_COUNT}</span>
      </p>
      <Meter label="Fire" icon={FLAME} value={stage.rechargeTicks - wait} most={stage.rechargeTicks}>
        {wait > 0 ? 'Smoke' : 'Fire'}
      </Meter>
      <p className={styles.more}>
        {view.eggsLeft} left · {clockTime(tick)}
      </p>
    </div>
  );
}

function RestartVote({ members, own }: { members: Seat[]; own: Seat | undefined }): ReactNode {
  const voters = members.filter(({ ready }) => ready);
  if (voters.length === 0) return null;
  return (
    <>
      {voters.length} of {members.length} want to restart:{' '}
      {voters.map((voter, index) => (
        <Fragment key={voter.playerId}>
          {index > 0 && ', '}
          {voter === own ? 'you' : <PlayerName seat={voter} among={members} />}
        </Fragment>
      ))}
      . {own && (own.ready ? 'Press Restart (R) again to withdraw.' : 'Press Restart (R) to agree.')}
    </>
  );
}

/** Over the frame: whom to follow, for a viewer with no dragon, the vote on a restart, and whether the flight is ranked. */
export function CoopOverlay({
  source,
  seat,
  chosen,
  onChoose,
}: HudProps & { onChoose: (seat: number) => void }): ReactNode {
  const snapshot = useSnapshot(source);
  const { view, seats, result } = snapshot;
  if (result) return null;
  const followed = followedDragon(view, seat, chosen)?.seat;
  return (
    <div className={styles.company}>
      {seats.length > 1 && followed !== seat && (
        <div role="group" aria-label="Dragon to follow">
          {dragonsIn(view).map(({ seat: index }) => (
            <button
              key={index}
              type="button"
              className="truncate"
              aria-pressed={index === followed}
              style={{ color: hideOf(index).wing }}
              onClick={() => onChoose(index)}
            >
              {seats[index] && <PlayerName seat={seats[index]} among={seats} />}
            </button>
          ))}
        </div>
      )}
      <p role="status">
        <RestartVote members={membersOf(snapshot)} own={seats[seat ?? -1]} />
      </p>
      {isUnrankedRestart(snapshot) && <p>Restarted, so unranked</p>}
    </div>
  );
}
