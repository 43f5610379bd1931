import { Api, Connection, Playback, Replay } from '@fairground/sdk';
import { CODEC_VERSION, EVENT_TICKS, FrameEncoder, refuse } from '@fairground/protocol';
import { onTestFinished, vi } from 'vitest';

const FRAME_MS = 50;
const SEGMENT_MS = 10_000;

/** A real snapshot of a real-time game, to make recordings from. */
export async function sampleSnapshot(url: string) {
  const { token } = (await new Api(url).createPlayer('Ann')).value;
  const connection = new Connection({ url, token });
  const { room } = await connection.create('disks');
  connection.close();
  return room.snapshot;
}

/** A goal is scored on every whole second. */
function frameAt(sample, atMs: number, phase: string) {
  const tick = (atMs * 60) / 1000;
  const id = Math.floor(tick / 60);
  const events = tick % 60 < EVENT_TICKS ? [{ id, tick: id * 60, kind: 'goal', x: 0, y: 0 }] : [];
  const encoder = new FrameEncoder(0, {});
  encoder.delta({ ...sample, seq: atMs / FRAME_MS + 1, phase, view: { ...sample.view, tick, events } });
  return { atMs, frame: encoder.keyframe('stored') };
}

/**
 * Plays a made-up recording of any length, on a clock that the test moves with `vi.advanceTimersByTimeAsync`.
 * Changing `shelf` makes the match go on, end, or become unreachable.
 */
export async function playRecording(sample, durationMs: number, { isOver = true, ...opening } = {}) {
  vi.useFakeTimers();
  const shelf = { durationMs, isOver, isDown: false, fetched: [] };
  const answer = (value) => Promise.resolve(shelf.isDown ? refuse('offline') : { ok: true, value });
  const api = {
    replayIndex: () =>
      answer({
        matchId: sample.matchId,
        seats: sample.seats,
        result: shelf.isOver ? { scores: [0] } : null,
        durationMs: shelf.durationMs,
        segments: Array.from({ length: Math.floor(shelf.durationMs / SEGMENT_MS) + 1 }, (_, id) => ({
          id,
          atMs: id * SEGMENT_MS,
        })),
      }),
    replaySegment(_match, id) {
      shelf.fetched.push(id);
      const frames = Array.from({ length: SEGMENT_MS / FRAME_MS }, (_, at) => id * SEGMENT_MS + at * FRAME_MS)
        .filter((atMs) => atMs <= shelf.durationMs)
        .map((atMs) => frameAt(sample, atMs, shelf.isOver && atMs === shelf.durationMs ? 'over' : 'paused'));
      return answer({ codec: CODEC_VERSION, frames });
    },
  };
  const playback = new Playback((await Replay.open(api, sample.matchId)).replay, opening);
  const stop = playback.begin();
  onTestFinished(() => {
    stop();
    vi.useRealTimers();
  });
  await vi.advanceTimersByTimeAsync(0);
  return { playback, shelf };
}
