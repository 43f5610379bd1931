import { createStream, random, type Game } from '@fairground/engine';
import {
  FrameDecoder,
  FrameEncoder,
  TICKS_PER_FRAME,
  TICKS_PER_SECOND,
  type JsonObject,
} from '@fairground/protocol';
import { JitterBuffer } from '../../view/src/stage/render/jitter-buffer.ts';
import type { FieldSnapshot, FieldView, Topology } from '../../view/src/stage/render/renderer.ts';
import { PlayedMatch } from './play.ts';
import type { Sample } from './sample.ts';

export const TICK_MS = 1000 / TICKS_PER_SECOND;
/** A player thinks again this often, which falls on every part of the server's interval. */
const TICKS_PER_TURN = 7;

export interface Broadcast {
  /** The true view at each tick. */
  truth: FieldView[];
  /** What a client decodes. */
  frames: FieldSnapshot[];
}

/** Plays a seeded match, and sends its frames through the real codec at the ticks when a room would. */
export function broadcast(game: Game, sample: Sample, options: JsonObject, sparse: boolean): Broadcast {
  const played = new PlayedMatch(game, { options });
  const { match } = played;
  const [encoder, decoder] = [new FrameEncoder(1, game.tables), new FrameDecoder()];
  const snapshotOf = (view, seq) => ({ matchId: 'match', epoch: 1, seq, phase: 'playing', seats: [], view });
  const truth = [match.view()];
  encoder.delta(snapshotOf(truth[0], 0));
  const frames = [decoder.decode(encoder.keyframe('live')).snapshot];
  const luck = createStream(match.seed, 'players');
  const player = (turn) => sample.player({ ...turn, random: () => random(luck) });
  const heldKeys = () => Array.from({ length: played.players }, (_, seat) => match.keysOf(seat));
  while (played.running && match.tick < 30 * TICKS_PER_SECOND) {
    const before = heldKeys();
    if (match.tick % TICKS_PER_TURN === 0) played.play(player, 1, 1);
    else played.step(1);
    const view = match.view();
    truth.push(view);
    const isPressed = heldKeys().some((keys, seat) => keys.some((key) => !before[seat].includes(key)));
    const isChecked =
      String(heldKeys()) !== String(before) || (match.tick - frames.at(-1).view.tick) % TICKS_PER_FRAME === 0;
    if (isPressed || (isChecked && !(sparse && encoder.isPredictable(view))))
      frames.push(decoder.decode(encoder.delta(snapshotOf(view, frames.length)).live).snapshot);
  }
  return { truth, frames };
}

/** When each frame arrives, in milliseconds from the start of the match. */
export type Network = (sentMs: number[]) => number[];

/** No frame overtakes another, as in TCP. */
export function jittery(delayMs: number, jitterMs: number): Network {
  return (sentMs) => {
    const luck = createStream('0'.repeat(64), 'jitter');
    let last = 0;
    return sentMs.map((ms) => (last = Math.max(last, ms + delayMs + (2 * random(luck) - 1) * jitterMs)));
  };
}

/** As a crowd is served: a frame opens a pack, which goes 220 ms later. */
export const packed: Network = (sentMs) => {
  let due = -1;
  return sentMs.map((ms, place) => (place === 0 ? ms : ms < due ? due : (due = ms + 220)));
};

/** What the stage would draw at 60 Hz, from when it has learnt the link until the last frame. */
export function draw({ frames }: Broadcast, network: Network, topology: Topology) {
  const arrivals = network(frames.map(({ view }) => view.tick * TICK_MS));
  const buffer = new JitterBuffer();
  const pictures = [];
  for (let [nowMs, next] = [5, 0]; next < frames.length; nowMs += TICK_MS) {
    for (; arrivals[next] <= nowMs; next++) buffer.push(frames[next], arrivals[next]);
    const moment = buffer.advance(nowMs, topology);
    if (moment && nowMs > 1000) pictures.push({ ...moment, nowMs });
  }
  return pictures;
}
