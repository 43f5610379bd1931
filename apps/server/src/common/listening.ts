import type { Server } from 'node:net';
import { errorCode, StartupError } from './startup-error.ts';

export function listenError(error: unknown, host: string, port: number, flag: string): StartupError {
  const code = errorCode(error);
  if (code === 'EADDRINUSE') {
    return new StartupError(
      `Port ${port} is in use. Stop the program that has it, or choose another with ${flag}.`,
    );
  }
  if (code === 'EACCES')
    return new StartupError(`This user may not open port ${port}. Choose another with ${flag}.`);
  return new StartupError(
    `Cannot listen on ${host} (${code}). Give --host an address of this computer, or 0.0.0.0.`,
  );
}

/** The port that the system chose, when it was asked for port 0. */
export function portOf(server: Server): number {
  const address = server.address();
  if (address === null || typeof address === 'string')
    throw new Error('The server is not listening on a port');
  return address.port;
}
