import type { Room } from '@fairground/sdk';

export interface FrameTimes {
  gaps: number[];
  ticksPerSecond: number;
}

/**
 * Times the frames that a player of the Disk Game gets, until the function that it returns is called. A pause for
 * storage counts as one long gap, and so does a wait that has not ended. The time between matches does not count.
 */
export function timeFrames(room: Room): () => FrameTimes {
  const gaps: number[] = [];
  let ticks = 0;
  let last: { at: number; tick: number } | undefined;
  room.snapshots.add((snapshot) => {
    if (snapshot.game !== 'disks' || snapshot.phase === 'paused') return;
    const frame = { at: performance.now(), tick: snapshot.view.tick };
    if (last && snapshot.phase === 'playing') {
      gaps.push(frame.at - last.at);
      ticks += frame.tick - last.tick;
    }
    last = snapshot.phase === 'playing' ? frame : undefined;
  });
  return () => {
    const all = last ? [...gaps, performance.now() - last.at] : gaps;
    return { gaps: all, ticksPerSecond: (1000 * ticks) / all.reduce((sum, gap) => sum + gap, 0) };
  };
}
