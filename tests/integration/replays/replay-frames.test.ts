import { expect, test, vi } from 'vitest';
import { arcadeForFile } from '../../support/arcades.ts';
import { playRecording, sampleSnapshot } from '../../support/recordings.ts';
import { ReplayFrames } from '../../../packages/view/src/stage/render/replay-frames.ts';

const REFRESH_MS = 16;
const sample = await sampleSnapshot((await arcadeForFile()).url);

async function watch(playback, refreshes: number) {
  const source = new ReplayFrames(playback.state.take, playback);
  const pictures = [];
  while (pictures.length < refreshes) {
    pictures.push({ ...source.advance(performance.now(), {}), pace: source.pace });
    await vi.advanceTimersByTimeAsync(REFRESH_MS);
  }
  return pictures;
}

test.for([0.25, 1, 8])('at %sx the picture moves evenly from one segment into the next', async (speed) => {
  const { playback } = await playRecording(sample, 19_000, { speed, atMs: 9900 });
  const ticks = (await watch(playback, 60)).map(({ view }) => view.tick);
  for (const [at, tick] of ticks.entries()) expect(tick).toBeCloseTo(594 + at * speed * REFRESH_MS * 0.06);
});

test('each event is reached once, and none from before a seek', async () => {
  const { playback } = await playRecording(sample, 9000, { speed: 8, atMs: 2100 });
  const events = (await watch(playback, 30)).flatMap((picture) => picture.events);
  expect(events.map(({ id }) => id)).toEqual([3, 4, 5]);
});

test('a paused picture stands still between two frames, and so do its effects', async () => {
  const { playback } = await playRecording(sample, 9000, { paused: true, atMs: 1025 });
  for (const picture of await watch(playback, 5))
    expect(picture).toMatchObject({ view: { tick: 61.5 }, pace: 0 });
});
