import {
  cleanText,
  devCommandSchema,
  FRAME_PAGE,
  FRAME_POLICY,
  parseOrRefuse,
  TICKS_PER_FRAME,
  TICKS_PER_SECOND,
  type Reply,
} from '@fairground/protocol';
import { Failure } from 'fairground/game';
import { watch } from 'chokidar';
import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { Server } from 'socket.io';
import { serveLocally } from '../../common/local-server.ts';
import { describeCause } from '../../common/failure.ts';
import { writeEditorTypes } from '../editor-types.ts';
import { distPath } from '../kit.ts';
import { DevSession } from './dev-session.ts';

/** An editor saves in several steps. */
const SETTLE_MS = 80;
const NOT_THE_GAME = /(^|[\\/])(\.|node_modules)|\.fgame$/;
const FRAME_MS = (1000 * TICKS_PER_FRAME) / TICKS_PER_SECOND;

/** Calls back after each save, and never twice at once. */
function onSave(folder: string, reload: () => Promise<void>): void {
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  watch(folder, { ignored: (path) => NOT_THE_GAME.test(relative(folder, path)), ignoreInitial: true })
    .on('error', (error) => console.error(`Cannot watch for changes: ${describeCause(error)}`))
    .on('all', () => {
      clearTimeout(timer);
      timer = setTimeout(() => void (running = running.then(reload)), SETTLE_MS);
    });
}

/** Serves the author's page on this computer, at the first of these ports that is free, until Ctrl-C. */
export async function serveDev(folder: string, ports: number[]): Promise<void> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Failure(`There is no folder ${folder}. "fairground game new" makes a game's folder.`);
  const session = new DevSession(folder, (problem) => console.error(cleanText(problem)));
  if (await session.reload()) writeEditorTypes(folder);

  const { app, isOwnRequest, listen } = serveLocally();
  await app.register(import('@fastify/static'), { root: distPath('dev') });
  app.get(`/${FRAME_PAGE}`, (_request, reply) =>
    reply.header('content-security-policy', FRAME_POLICY).sendFile(FRAME_PAGE, distPath('web')),
  );
  const io = new Server(app.server, {
    serveClient: false,
    allowRequest: (request, allow) => allow(null, isOwnRequest(request)),
  });
  const update = (): void => void io.emit('update', session.describe());

  io.on('connection', (socket) => {
    if (session.build) socket.emit('build', session.build);
    socket.emit('update', session.describe());
    socket.on('command', (payload: unknown, answer: (reply: Reply) => void) => {
      const command = parseOrRefuse(devCommandSchema, payload, 'invalid_request');
      const reply = command.ok ? session.obey(command.value) : command;
      update();
      answer(reply);
    });
  });
  setInterval(() => {
    if (!session.isTicking || io.engine.clientsCount === 0) return;
    session.tick();
    update();
  }, FRAME_MS).unref();

  const address = await listen(ports);
  onSave(folder, async () => {
    if (await session.reload()) {
      console.log('Reloaded.');
      io.emit('build', session.build);
    }
    update();
  });
  console.log(`Your game is at ${address}\nIt reloads when you save. Press Ctrl-C to stop.`);
}
