import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { App } from '../../common/http/route.ts';
import type { Services } from '../services.ts';

const PART_BYTES = 64 * 1024;

async function* partsOf(body: Buffer): AsyncGenerator<Buffer> {
  for (let at = 0; at < body.length; at += PART_BYTES) {
    yield body.subarray(at, at + PART_BYTES);
    await setImmediate();
  }
}

/** Counts every reply as unsent data, and sends a large one a part at a time, as fast as it is read. */
export function meterReplies(app: App, { connections, unsent }: Services): void {
  app.addHook('onSend', (request, reply, payload, done) => {
    if (request.method === 'HEAD' || request.socket.destroyed) return done(null, payload);
    if (payload instanceof Readable) {
      // Listening any sooner would start the stream before it has a reader.
      reply.raw.once('pipe', () => payload.on('data', (part: Buffer | string) => unsent.add(part.length)));
    } else if (typeof payload === 'string' || Buffer.isBuffer(payload)) {
      if (payload.length > PART_BYTES) {
        const body = typeof payload === 'string' ? Buffer.from(payload) : payload;
        connections.holdBody(reply.raw, body);
        reply.header('content-length', body.length);
        return done(null, Readable.from(partsOf(body), { objectMode: false }));
      }
      unsent.add(payload.length);
    }
    done(null, payload);
  });
}
