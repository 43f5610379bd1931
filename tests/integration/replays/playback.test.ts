import { expect, test, vi } from 'vitest';
import { arcadeForFile } from '../../support/arcades.ts';
import { playRecording, sampleSnapshot } from '../../support/recordings.ts';

const sample = await sampleSnapshot((await arcadeForFile()).url);
const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);
const tickOf = (playback) => playback.state.take.snapshot.view.tick;

test.for([0.25, 1, 8])('at %sx it passes on every snapshot once, in order and on time', async (speed) => {
  const { playback } = await playRecording(sample, 24_000, { speed });
  const ticks = [];
  playback.state.take.snapshots.add(({ view }) => ticks.push(view.tick));
  await wait(16_000 / speed);
  expect(tickOf(playback)).toBe(16 * 60);
  await wait(9000 / speed);
  expect(ticks).toEqual(Array.from({ length: 480 }, (_, frame) => 3 * (frame + 1)));
  expect(playback.state).toMatchObject({ halt: 'end', atMs: 24_000, take: { snapshot: { phase: 'over' } } });
});

test('in a 30-minute match it fetches only the segment on show and the next', async () => {
  const { playback, shelf } = await playRecording(sample, 1_800_000, { atMs: 905_000 });
  expect(shelf.fetched).toEqual([90, 91]);
  await wait(6000);
  playback.seek(15_000);
  await wait(0);
  expect(shelf.fetched).toEqual([90, 91, 92, 1, 2]);
});

test('a seek shows what playing up to there does, in a new take, and the old take hears no more', async () => {
  const { playback } = await playRecording(sample, 15_000);
  await wait(12_000);
  const { take } = playback.state;
  const played = take.snapshot;
  playback.seek(1000);
  playback.seek(12_000);
  await wait(0);
  expect(playback.state.take.id).not.toBe(take.id);
  expect(playback.state.take.snapshot).toEqual(played);
  await wait(1000);
  expect([take.snapshot.view.tick, tickOf(playback)]).toEqual([720, 780]);
});

test('time stands still while it is paused or held, and playing at the end starts again', async () => {
  const { playback } = await playRecording(sample, 3000);
  const release = playback.hold();
  await wait(5000);
  release();
  await wait(1000);
  playback.pause();
  await wait(5000);
  expect(tickOf(playback)).toBe(60);
  playback.play();
  await wait(5000);
  playback.play();
  await wait(1000);
  expect(tickOf(playback)).toBe(60);
});

test('a take shows no pause or timer of the live match, and cannot be played in', async () => {
  const { take } = (await playRecording(sample, 1000)).playback.state;
  expect(take.snapshot).toMatchObject({ phase: 'playing', timer: undefined });
  expect(await take.rematch()).toMatchObject({ error: { code: 'not_seated' } });
});

test('it waits at the end of a running match, and goes on as more is recorded', async () => {
  const { playback, shelf } = await playRecording(sample, 9000, { isOver: false, atMs: Infinity });
  await wait(3000);
  expect(playback.state).toMatchObject({ halt: 'live', atMs: 9000 });
  Object.assign(shelf, { durationMs: 12_000, isOver: true });
  await wait(5000);
  expect(playback.state).toMatchObject({ halt: 'end', atMs: 12_000 });
});

test('when the server cannot be reached it says so, and later carries on from where it stopped', async () => {
  const { playback, shelf } = await playRecording(sample, 25_000, { speed: 8 });
  shelf.isDown = true;
  await wait(5000);
  expect(playback.state).toMatchObject({ halt: 'loading', atMs: 19_950, problem: { code: 'offline' } });
  shelf.isDown = false;
  await wait(3000);
  expect(playback.state).toMatchObject({ halt: 'end', problem: undefined });
});
