// All that the benchmark needs of Colyseus's SDK. client.d.ts has the types, so that the rest checks without it installed.

// Node's own WebSocket costs the load generator more than the ws package, which the SDK falls back to.
delete globalThis.WebSocket;
const { Client } = await import('@colyseus/sdk');

/** With no `onState`, it only counts its patches. */
export async function play(url, scene, onPatch, onState) {
  const room = await new Client(url).create('asteroids', { scene });
  if (!onState) room.serializer.patch = onPatch;
  else {
    room.onStateChange(({ playing, tick, ships, rocks, saucers, shots }) => {
      onPatch();
      onState({ playing, tick, entities: ships.size + rocks.size + saucers.size + shots.size });
    });
  }
  return { roomId: room.roomId, hold: (keys) => room.send('keys', keys), leave: () => room.leave() };
}

/** Like Fairground's spectators under load, it counts what comes and rebuilds nothing. */
export async function watch(url, roomId, onPatch) {
  const join = () => new Client(url).joinById(roomId);
  // The server can close an idle HTTP connection just as it is used again.
  const room = await join().catch(join);
  room.serializer.patch = onPatch;
  return { leave: () => room.leave() };
}
