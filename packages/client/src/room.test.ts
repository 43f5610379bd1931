import { refuse } from '@fairground/protocol';
import { expect, test, vi } from 'vitest';
import { Room } from './room.ts';

/** A room whose server refuses everything with `server.refusal`, while that is set. */
function roomOnBusyServer(refusal) {
  vi.useFakeTimers();
  const server = { refusal, asked: 0, taken: [] };
  const request = async (event, { action }) => {
    server.asked++;
    if (server.refusal) return refuse(server.refusal);
    server.taken.push(action?.type ?? event);
    return { ok: true };
  };
  const link = { online: true, ended: false, request, socket: { emit() {} } };
  return { server, room: new Room(link, { roomId: 'room', view: {} }, () => {}) };
}

test('actions wait for a full server, and keep their order', async () => {
  const { server, room } = roomOnBusyServer('server_full');
  const replies = ['first', 'second'].map((type) => room.act({ type }));
  await vi.advanceTimersByTimeAsync(10_000);
  expect(room.stall?.code).toBe('server_full');
  expect(server.asked).toBeLessThan(16);
  server.refusal = undefined;
  replies.push(room.act({ type: 'third' }));
  await vi.advanceTimersByTimeAsync(2000);
  expect(await Promise.all(replies)).toEqual([{ ok: true }, { ok: true }, { ok: true }]);
  expect([server.taken, room.stall]).toEqual([['first', 'second', 'third'], undefined]);
});

test.each(['rate_limited', 'server_full'])('a player who is refused with %s keeps the seat', async (code) => {
  const { server, room } = roomOnBusyServer(code);
  room.seated = true;
  room.reenter();
  await vi.advanceTimersByTimeAsync(30_000);
  expect(room.stall?.code).toBe(code);
  server.refusal = undefined;
  await vi.advanceTimersByTimeAsync(2000);
  expect([server.taken, room.seated, room.notice]).toEqual([['room:join'], true, undefined]);
});
