import { FrameDecoder, LIMITS } from '@fairground/protocol';
import { expect, test } from 'vitest';
import { openRooms, Visitor } from '../../support/rooms.ts';

const compact = (name?: string, packs = true) =>
  Object.assign(new Visitor(name), { format: 'compact', packs });

/** All that a compact viewer has been shown. A gap would be an undefined. */
function seen(viewer) {
  const decoder = new FrameDecoder();
  return viewer.messages
    .filter(([event]) => event.startsWith('frame'))
    .flatMap(([, frames]) => frames)
    .map((frame) => decoder.decode(frame).snapshot);
}

const tickOf = (viewer) => seen(viewer).at(-1).view.tick;

async function crowded(size = LIMITS.packedCrowd, options = {}) {
  const rooms = await openRooms();
  const ann = compact('Ann');
  const room = await rooms.create(ann, 'walker', options);
  await room.start(ann);
  const crowd = Array.from({ length: size - 1 }, (_, index) => compact(index === 0 ? 'Fan' : undefined));
  for (const viewer of crowd) await room.watch(viewer);
  await rooms.pass(3500);
  return { rooms, room, ann, crowd, fan: crowd[0] };
}

test('a crowd gets every frame in four packets a second, at most 250 ms after the player', async () => {
  const { rooms, room, ann, fan } = await crowded();
  const plain = compact(undefined, false);
  await room.watch(plain);
  const before = fan.messages.length;
  const shownAt = [];
  for (let ms = 0; ms < 2000; ms += 40) {
    if (ms % 160 === 0) room.input(ann, ms % 320 === 0 ? ['right'] : []);
    await rooms.pass(40);
    shownAt.push(tickOf(ann));
    expect(tickOf(fan)).toBeGreaterThanOrEqual(shownAt.at(-7) ?? 0);
    expect(tickOf(plain)).toBe(tickOf(ann));
  }
  expect(fan.messages.length - before).toBeLessThanOrEqual(9);
  expect([...ann.all('frames'), ...plain.all('frames')]).toEqual([]);

  await room.pause(ann, true);
  expect(seen(fan).slice(1)).toEqual(seen(ann).slice(1 - seen(fan).length));
  expect(seen(fan).at(-1).phase).toBe('paused');
});

test('nobody waits in a smaller room, and a crowd that thins out loses no frame', async () => {
  const { rooms, room, ann, crowd, fan } = await crowded();
  await rooms.pass(150);
  expect(tickOf(fan)).toBeLessThan(tickOf(ann));
  room.drop(crowd[1]);
  await rooms.pass(50);
  const packs = fan.all('frames').length;
  await rooms.pass(1000);
  expect(fan.all('frames')).toHaveLength(packs);
  expect(seen(fan).slice(1)).toEqual(seen(ann).slice(1 - seen(fan).length));
});

test('in the middle of a pack, one can arrive, fall behind or join the players', async () => {
  const { rooms, room, ann, crowd, fan } = await crowded(LIMITS.packedCrowd, { seats: 2 });
  const [late, slow] = [compact(), crowd[1]];
  await rooms.pass(100);
  await room.watch(late);
  await room.join(fan, {});
  slow.keepingUp = false;
  await rooms.pass(600);
  expect(tickOf(fan)).toBe(tickOf(ann));
  slow.keepingUp = true;
  await rooms.pass(600);
  for (const player of [fan, ann]) await room.leave(player);
  for (const viewer of [late, slow]) {
    expect(seen(viewer)).not.toContain(undefined);
    expect(seen(viewer).at(-1)).toMatchObject({ phase: 'over', view: { tick: tickOf(ann) } });
  }
  expect(seen(slow).length).toBeLessThan(seen(crowd[2]).length);
});
