import type { LineGame } from '@fairground/engine';
import type { FastifyBaseLogger } from 'fastify';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { listenError, portOf } from '../../common/listening.ts';
import type { Services } from '../services.ts';
import { LineSession } from './line-session.ts';

const KEEP_ALIVE_MS = 30_000;

export interface LinePort {
  port: number;
  close(): Promise<void>;
}

/** The TCP port for course clients that talk in lines. docs/programs/line-protocol.md describes it. */
export async function openLinePort(
  host: string,
  port: number,
  game: LineGame,
  services: Services,
  log: FastifyBaseLogger,
): Promise<LinePort> {
  const sessions = new Set<LineSession>();
  services.enforcer.lineClients = sessions;
  services.events.on('signedOut', ({ tokenHashes }) => {
    for (const session of sessions)
      if (tokenHashes.includes(session.entry?.keyHash ?? '')) void session.close();
  });
  // Half open, so that a client which has sent all its lines still gets their answers.
  const options = {
    allowHalfOpen: true,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: KEEP_ALIVE_MS,
  };
  const server = createServer(options, (socket) => {
    // A reset is a normal way for these clients to leave, and 'close' follows it.
    socket.on('error', () => socket.destroy());
    const slot = services.rates.connect(socket.remoteAddress ?? '', () => socket.destroy());
    const session = new LineSession(socket, slot, game, services, (error) =>
      log.error({ err: error }, 'A line client failed'),
    );
    sessions.add(session);
    socket.once('close', () => {
      slot.release();
      sessions.delete(session);
    });
  });
  services.metrics.watchPort('line', server);
  services.connections.watchLinePort(server);

  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw listenError(error, host, port, '--line-port (or use --line-port off)');
  });
  server.on('error', (error) => log.error({ err: error }, 'The line port could not accept a client'));
  return {
    port: portOf(server),
    async close() {
      server.close();
      await Promise.all([...sessions].map((session) => session.close()));
    },
  };
}
