// Loaded into each server that is measured. It does nothing until the benchmark asks for a reading.
import { subscribe } from 'node:diagnostics_channel';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isMainThread } from 'node:worker_threads';

const sockets = new Set();
let closedBytes = 0;

function track({ socket }) {
  sockets.add(socket);
  socket.once('close', () => {
    sockets.delete(socket);
    closedBytes += socket.bytesWritten;
  });
}

function collectGarbage() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

function read({ collect }) {
  if (collect) collectGarbage();
  const { user, system } = process.cpuUsage();
  const { rss, heapUsed, external } = process.memoryUsage();
  let sentBytes = closedBytes;
  for (const socket of sockets) sentBytes += socket.bytesWritten;
  return {
    atMs: performance.now(),
    cpuMs: (user + system) / 1000,
    rss,
    heap: heapUsed + external,
    sentBytes,
  };
}

if (isMainThread) {
  subscribe('net.server.socket', track);
  process.on('message', (request) => process.send(read(request)));
  // The benchmark has gone, however it went.
  process.on('disconnect', () => process.exit());
}
