import { z } from 'fairground/game';
import {
  isForfeit,
  markedName,
  rememberedStore,
  Switch,
  TimerBar,
  describeError,
  toast,
  useRoomState,
  useShortcuts,
  useSnapshot,
  useStore,
  type RoomViewProps,
} from 'fairground/view';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Move, RpsSnapshot, rpsSpec } from '../spec.ts';
import { Board } from './board/board.tsx';
import { Ring } from './board/ring.tsx';
import { sideOf, type Side } from './board/side.ts';
import { Crowd } from './crowd/crowd.tsx';
import { Habits } from './habits.tsx';
import { HouseProofs } from './house-proofs.tsx';
import styles from './room-view.module.css';
import { playChange } from './sounds.ts';

const quickThrow = rememberedStore('rps-quick-throw', z.boolean(), false);

/** Bots throw hundreds of times a second, which would be a strobe and a buzz. */
const BOT_GLANCE_MS = 500;

const COUNT_PROMPTS = ['Press any move to count in', 'Once more', 'Now throw!'];

function verdictOf({ view, seats }: RpsSnapshot, seat: number | undefined): ReactNode {
  const winner = view.last?.winner ?? null;
  if (winner === null) return 'Draw';
  if (seat === undefined) {
    return (
      <>
        <bdi>{seats.map(markedName)[winner]}</bdi> wins
      </>
    );
  }
  return winner === seat ? 'You win!' : 'You lose';
}

function promptFor(own: Side, quick: boolean): string {
  if (own.ready) return 'Waiting for your opponent';
  return (quick ? undefined : COUNT_PROMPTS[own.count]) ?? 'Pick your throw';
}

function Boards({ source, controls }: RoomViewProps<typeof rpsSpec>): ReactNode {
  const seat = controls?.seat;
  const isAllBots = source.snapshot.seats.every(({ kind }) => kind === 'bot');
  const snapshot = useSnapshot(source, isAllBots ? BOT_GLANCE_MS : 0);
  const quick = useStore(quickThrow);
  const { view, seats, phase, timer } = snapshot;
  const duel = snapshot.options.opponent === 'player';
  // A player's own board is on the left.
  const near = seat ?? 0;
  // After a forfeit, the last round's outcome would read as the match's.
  const forfeit = isForfeit(snapshot);
  const shown = forfeit ? { ...view, last: null } : view;
  const left = sideOf(shown, near, duel, phase === 'over');
  const right = sideOf(shown, 1 - near, duel, phase === 'over');

  const heard = useRef(snapshot);
  useEffect(() => {
    playChange(heard.current, snapshot, near);
    heard.current = snapshot;
  }, [snapshot, near]);

  const canPlay = !!controls && phase === 'playing';
  const press = (move: Move): void => {
    if (!canPlay) return;
    void controls.act({ type: quick ? 'throw' : 'press', move }).then((reply) => {
      if (!reply.ok) toast(describeError(reply.error));
    });
  };
  useShortcuts({ r: () => press('rock'), p: () => press('paper'), s: () => press('scissors') });

  const watching = phase === 'playing' ? 'Waiting for the throw' : 'Play has stopped';
  return (
    <>
      <div className={styles.table}>
        <div className={styles.ring}>
          <Ring
            left={left}
            right={right}
            rounds={view.rounds}
            throws={duel ? snapshot.options.throws : undefined}
            isForfeit={forfeit}
            verdict={verdictOf(snapshot, seat)}
            prompt={canPlay ? promptFor(left, quick) : watching}
            cheer={left.outcome === 'win' || (seat === undefined && right.outcome === 'win')}
          >
            {timer?.kind === 'turn' && <TimerBar timer={timer} label="Time to throw" />}
          </Ring>
        </div>
        <Board seats={seats} seat={near} side={left} place="left" onPress={canPlay ? press : undefined} />
        <Board seats={seats} seat={1 - near} side={right} place="right" onPress={undefined} />
      </div>
      {seat !== undefined && (
        <div className={styles.settings}>
          <Switch label="Quick throw (no count-in)" checked={quick} onChange={quickThrow.set} />
          <p className="soft">
            <kbd>R</kbd> rock <kbd>P</kbd> paper <kbd>S</kbd> scissors
          </p>
        </div>
      )}
      {!duel && <HouseProofs source={source} snapshot={snapshot} />}
      {view.habits && (
        <div className="panel">
          <Habits habits={view.habits} />
        </div>
      )}
    </>
  );
}

export default function RpsRoomView(props: RoomViewProps<typeof rpsSpec>): ReactNode {
  return useRoomState(props.source).party ? <Crowd {...props} /> : <Boards {...props} />;
}

export { Summary } from './summary.tsx';
