import { LIMITS } from '@fairground/protocol';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { WorkQueue } from '../../common/queues/work-queue.ts';

const REQUEST_TIMEOUT_MS = 60_000;
/** Longer than a proxy's, so that none sends a request on a connection that is closing. */
const KEEP_ALIVE_MS = 72_000;

/** An HTTP server that begins requests between ticks, and those of one connection one after another. */
export function createHttpServer(handle: RequestListener, work: WorkQueue): Server {
  const lane = work.lane();
  const options = { requestTimeout: REQUEST_TIMEOUT_MS, keepAliveTimeout: KEEP_ALIVE_MS };
  return createServer(options, (request, response) => {
    const begin = (): void => lane.post(() => request.socket.destroyed || handle(request, response));
    // A pipelined request's response gets the socket once the response before it has been sent.
    if (response.socket) begin();
    else response.once('socket', () => process.nextTick(begin));
  }).setTimeout(LIMITS.stalledHttpMs);
}
