import type { LineGame, LineRequest } from '@fairground/engine';
import { HIDDEN_NAME, LIMITS } from '@fairground/protocol';
import { randomInt } from 'node:crypto';
import type { Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import type { Allowance, ConnectionSlot } from '../../common/rates.ts';
import type { Services } from '../services.ts';
import { admitLine, type LineEntry } from './line-entry.ts';
import { LinePlayer } from './line-player.ts';
import { LineSplitter, type Piece } from './line-splitter.ts';
import { encodingOf, greetingName, GUEST, hallName, isWebRequest, textOf } from './words.ts';

const THROTTLE_MS = 10;
/** How long a client has to read its last line and hang up. */
const LINGER_MS = 2000;

/** One TCP client. Its lines are answered one at a time, in order. */
export class LineSession {
  entry: LineEntry | undefined;
  private readonly splitter = new LineSplitter();
  private readonly allowed: Allowance;
  private readonly interpret: (line: string) => LineRequest;
  private readonly cancelNameWait: () => void;
  private work = Promise.resolve();
  private unansweredBytes = 0;
  private finished = false;
  private seat: LinePlayer | undefined;
  private name = GUEST;
  private encoding: BufferEncoding = 'utf8';

  constructor(
    private readonly socket: Socket,
    private readonly slot: ConnectionSlot,
    private readonly game: LineGame,
    private readonly services: Services,
    private readonly onError: (error: unknown) => void,
  ) {
    this.interpret = game.connect(randomInt);
    this.allowed = services.rates.bucket(LIMITS.eventsPerSecond, LIMITS.eventBurst);
    this.cancelNameWait = services.clock.after(LIMITS.lineNameMs, () => socket.destroy());
    socket.on('data', (chunk: Buffer) => this.enqueue(this.splitter.push(chunk)));
    socket.on('end', () => {
      this.enqueue(this.splitter.end());
      this.later(() => this.finish());
    });
    socket.on('close', () => this.later(() => this.finish()));
  }

  /** Hangs up, and resolves once the match has ended. */
  close(): Promise<void> {
    this.socket.destroy();
    this.later(() => this.finish());
    return this.work;
  }

  private enqueue(pieces: Iterable<Piece>): void {
    if (this.finished) return;
    for (const piece of pieces) {
      const bytes = piece.length + 1;
      this.unansweredBytes += bytes;
      if (
        piece === 'too long' ||
        this.unansweredBytes + this.socket.writableLength > LIMITS.lineBacklogBytes
      ) {
        return void this.socket.destroy();
      }
      this.later(async () => {
        if (!this.finished && !this.socket.destroyed) await this.answer(piece);
        this.unansweredBytes -= bytes;
      });
    }
  }

  private later(task: () => Promise<void>): void {
    this.work = this.work.then(task).catch((error: unknown) => {
      this.onError(error);
      this.socket.destroy();
    });
  }

  private async answer(line: Buffer | 'goodbye'): Promise<void> {
    // A script that pipes in a whole match is slowed down, not cut off.
    while (!this.allowed()) await setTimeout(THROTTLE_MS);
    if (line === 'goodbye') return this.finish(`Bye ${this.name}`);
    if (!this.seat) return this.greet(line);
    const text = textOf(line);
    if (line.length === 0 || text.toLowerCase() === 'null') return this.finish(`Bye ${this.name}`);

    const request = this.interpret(text);
    const answer = 'action' in request ? await this.seat.play(request) : request.answer;
    if (answer) this.say(answer);
    else await this.finish();
  }

  private async greet(line: Buffer): Promise<void> {
    const { rates, arcade, moderation } = this.services;
    const address = this.socket.remoteAddress ?? '';
    this.cancelNameWait();
    if (isWebRequest(line)) return this.finish();
    const isOn = arcade.checkGame(this.game.id);
    const admitted = isOn.ok ? await admitLine(greetingName(line), address, this.services) : isOn;
    if (!admitted.ok) return this.finish(admitted.error.message);
    const entry = (this.entry = admitted.entry);
    const place = this.slot.admit();
    if (!place.ok) return this.finish(place.error.message);
    if (!rates.allowsNewRoom(address)) return this.finish();
    this.encoding = encodingOf(line);
    this.name = entry.name || GUEST;
    const shown = hallName(this.name);
    this.seat = new LinePlayer(moderation.isHidden(shown) ? HIDDEN_NAME : shown, address, this.services, () =>
      this.later(() => this.finish()),
    );
    if (await this.seat.sit(this.game)) this.say(`Hello, ${this.name}`);
    else await this.finish();
  }

  private say(text: string): void {
    if (this.socket.writable) this.socket.write(`${text}\n`, this.encoding);
  }

  private async finish(farewell?: string): Promise<void> {
    if (this.finished) return;
    this.finished = true;
    this.cancelNameWait();
    await this.seat?.leave();
    if (farewell) this.say(farewell);
    this.socket.end();
    void setTimeout(LINGER_MS, undefined, { ref: false }).then(() => this.socket.destroy());
  }
}
