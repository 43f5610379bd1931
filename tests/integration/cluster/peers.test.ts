import fc from 'fast-check';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { LocalRoomRouter } from '../../../apps/server/src/rooms/router.ts';
import { ManualClock } from '../../../apps/server/src/testing/manual-clock.ts';
import { openRooms, Visitor } from '../../support/rooms.ts';
import { RemoteViewers } from '../../../apps/server/src/cluster/remote-viewers.ts';
import { HEARTBEAT_MS, Peers } from '../../../apps/server/src/cluster/peers.ts';
import { RelayedConnections } from '../../../apps/server/src/cluster/relayed-connections.ts';

/** Two nodes on a broker that loses a bundle whenever `link.loses` says so. */
function pair(listeners = {}) {
  const clock = new ManualClock();
  const link = { loses: () => false };
  const heard = { a: [], b: [] };
  const transmit = async (to, text) => void (link.loses() || nodes[to].receive(text));
  const open = (name) =>
    new Peers(name, clock, transmit, {
      answer: async () => 'yes',
      read: (_node, message) => heard[name].push(message.item),
      onLinkLost: () => heard[name].push('lost touch'),
      onForgotten: () => heard[name].push('forgotten'),
      onMessagesLost: () => heard[name].push('missed'),
      ...listeners[name],
    });
  const nodes = { a: open('a'), b: open('b') };
  for (const node of Object.values(nodes)) node.setNodes(['a', 'b']);
  const beat = async (times = 1) => {
    for (let done = 0; done < times; done++) {
      clock.advance(HEARTBEAT_MS);
      for (const node of Object.values(nodes)) node.beat();
      await setImmediate();
    }
  };
  return { ...nodes, clock, link, heard, beat };
}

const events = (item) => ({ type: 'events', kind: 'test', item });
const QUESTION = { type: 'list', query: { limit: 1 } };

test('letters come in order, and if any is lost both ends find out', async () => {
  const holds = fc.asyncProperty(fc.array(fc.boolean(), { maxLength: 20 }), async (losses) => {
    const { a, link, heard, beat } = pair();
    const left = [...losses];
    link.loses = () => left.shift() ?? false;
    for (const item of losses.keys()) {
      a.send('b', events(item));
      await beat();
    }
    await beat(3);
    const items = heard.b.filter((item) => typeof item === 'number');
    expect(items).toEqual(items.toSorted((x, y) => x - y));
    if (items.length < losses.length)
      expect([heard.b, heard.a]).toEqual([
        expect.arrayContaining(['missed']),
        expect.arrayContaining(['forgotten']),
      ]);
    if (!losses.includes(true)) expect(heard).toEqual({ a: [], b: [...losses.keys()] });
  });
  await fc.assert(holds, { seed: 9, numRuns: 100, examples: [[[false, false]]] });
});

test('a question to a node that is silent for a second gets no answer, and the next is not even sent', async () => {
  const { a, link, beat } = pair();
  expect(await a.ask('b', QUESTION)).toBe('yes');
  link.loses = () => true;
  const answers = [];
  void a.ask('b', QUESTION).then((answer) => answers.push(answer));
  await beat(3);
  expect(answers).toEqual([]);
  await beat();
  expect([answers, a.reachable, await a.ask('b', QUESTION)]).toEqual([[undefined], [], undefined]);
  link.loses = () => false;
  await beat(2);
  expect(await a.ask('b', QUESTION)).toBe('yes');
});

test('a node that was frozen blames no other for the silence, and does not send what it had queued', async () => {
  const { a, clock, heard, beat } = pair();
  a.send('b', events('stale'));
  clock.stall(5000);
  a.beat();
  expect(a.reachable).toEqual(['b']);
  await beat();
  expect(heard.b).toContain('missed');
  expect(heard.b).not.toContain('stale');
});

test('a slow reader on another node is skipped by the room itself, and then caught up', async () => {
  const rooms = await openRooms();
  const { a, b, clock } = pair({
    a: { answer: (...args) => remoteViewers.answer(...args), read: (...args) => remoteViewers.read(...args) },
    b: { read: (...args) => connections.read(...args) },
  });
  const remoteViewers = new RemoteViewers(a, rooms.directory, new LocalRoomRouter(rooms.directory));
  const connections = new RelayedConnections(b, clock, (viewers, message) =>
    viewers.forEach((each) => each.send(message)),
  );
  const [ann, slow] = [new Visitor('Ann'), new Visitor()];
  const room = await rooms.create(ann, 'rps');
  const viewer = connections.of(slow).infoFor('a');
  await b.ask('a', { type: 'request', viewer, name: 'room:watch', payload: { roomId: room.data.id } });

  slow.keepingUp = false;
  for (let round = 0; round < 10; round++) {
    await room.act(ann, `${round}`, { type: 'throw', move: 'rock' });
    await setImmediate().then(() => setImmediate());
  }
  expect(slow.snapshot.view.rounds).toBe(1);
  slow.keepingUp = true;
  connections.catchUp(slow);
  await expect.poll(() => slow.snapshot).toEqual(ann.snapshot);
});
