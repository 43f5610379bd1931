import {
  MatchPodium,
  noise,
  PartyName,
  rankSeats,
  TimerBar,
  useSnapshot,
  useTimeout,
  type RoomViewProps,
} from 'fairground/view';
import { useEffect, useState, type ReactNode } from 'react';
import { CROWD_THROWS, MOVES, type Move, type RpsSnapshot, type rpsSpec } from '../../spec.ts';
import { Hand } from '../board/hand.tsx';
import styles from './crowd.module.css';
import CrowdPad, { signed } from './pad.tsx';

const LEADERS_SHOWN = 8;
/** A larger camp shows only its emblems. */
const NAMED_CAMP = 20;
/** Time to take in the last reveal. */
const PODIUM_AFTER_MS = 3000;

function Camp({ snapshot: { view, seats }, move }: { snapshot: RpsSnapshot; move: Move }): ReactNode {
  const members = seats.filter((_, seat) => view.last?.moves[seat] === move);
  const gain = members.length > 0 ? view.gains?.[move] : undefined;
  return (
    <section className={styles.camp} aria-label={move} data-sign={Math.sign(gain ?? 0)}>
      <Hand move={move} />
      <h3>
        {move}
        {view.last && ` × ${members.length}`}
      </h3>
      <output>{gain !== undefined && signed(gain)}</output>
      <ul data-named={members.length <= NAMED_CAMP}>
        {members.map((seat) => (
          <li key={seat.emblem}>
            <PartyName seat={seat} among={seats} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Ending({ snapshot: { seats, view } }: { snapshot: RpsSnapshot }): ReactNode {
  const [isShown, setShown] = useState(false);
  useTimeout(() => setShown(true), PODIUM_AFTER_MS);
  return (
    isShown && (
      <div className={styles.ending}>
        <MatchPodium seats={seats} scores={view.scores} />
      </div>
    )
  );
}

/** The three camps of the last round, the ranks, and the time for the next throw. */
export function Crowd(props: RoomViewProps<typeof rpsSpec>): ReactNode {
  const snapshot = useSnapshot(props.source);
  const { view, seats, options, timer, phase } = snapshot;
  const throws = options.throws ?? CROWD_THROWS.usual;
  useEffect(() => {
    if (view.rounds > 0) noise({ frequency: 3000, to: 200, duration: 0.25, volume: 0.4 });
  }, [view.rounds]);
  return (
    <>
      <div className={styles.frame}>
        <div className={styles.board}>
          <header>
            <h2>{phase === 'over' ? 'The last throw' : `Throw ${view.rounds + 1} of ${throws}`}</h2>
            {timer?.kind === 'turn' && <TimerBar timer={timer} label="Time to throw" />}
            {phase === 'paused' && <p>Paused</p>}
            {phase === 'playing' && (
              <p>
                {view.thrown.filter(Boolean).length} of {seats.filter(({ left }) => !left).length} are in
              </p>
            )}
          </header>
          {MOVES.map((move) => (
            <Camp key={`${move} ${view.rounds}`} snapshot={snapshot} move={move} />
          ))}
          <ol aria-label="Ranks">
            {rankSeats(seats, view.scores)
              .slice(0, LEADERS_SHOWN)
              .map((each) => (
                <li key={each.seat}>
                  <PartyName seat={each} among={seats} />
                  <b>{each.score}</b>
                </li>
              ))}
          </ol>
        </div>
        {phase === 'over' && <Ending snapshot={snapshot} />}
      </div>
      {props.controls && phase !== 'over' && (
        <div className={styles.buttons}>
          <CrowdPad {...props} />
        </div>
      )}
    </>
  );
}
