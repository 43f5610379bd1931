import type { JsonObject } from '@fairground/protocol';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LoadClient } from './client.ts';
import { createKeyPresser, DECISION_MS } from './keys.ts';

const RETRY_MS = 250;

/** `index` is the player's number in the run. */
type Player = { client: LoadClient; index: number; roomId: string };

/** Players are spread over an interval by their number, so that they do not all move at once. */
function offsetOf(index: number, intervalMs: number): number {
  return ((index * 0.618) % 1) * intervalMs;
}

/** Returns the function that stops it. */
export function onEachDecision(index: number, decide: () => void): () => void {
  let timer = setTimeout(() => (timer = setInterval(decide, DECISION_MS)), offsetOf(index, DECISION_MS));
  return () => clearInterval(timer);
}

/**
 * Acts at a steady rate, but never before the last action's answer, and plays again whenever a match ends. Returns the
 * function that stops it.
 */
export function playActions(
  { client, index, roomId }: Player,
  rate: number,
  drill: readonly JsonObject[],
): () => void {
  let playing = true;
  async function play(): Promise<void> {
    let dueAt = performance.now() + offsetOf(index, 1000 / rate);
    for (let turn = index; ; turn++) {
      const waitMs = dueAt - performance.now();
      if (waitMs > 0) await sleep(waitMs, undefined, { ref: false });
      if (!playing) return;
      if (client.phase === 'over') await client.ask('room:rematch', { roomId });
      const action = drill[turn % drill.length] ?? {};
      const sentAt = performance.now();
      const ok = client.link.online && (await client.ask('room:act', { roomId, id: `${turn}`, action }));
      const now = performance.now();
      if (ok) {
        client.meter.stats.counts.actions++;
        client.meter.stats.timings.actionAck.add(now - sentAt);
      }
      dueAt = Math.max(dueAt + 1000 / rate, ok ? now : now + RETRY_MS);
    }
  }
  void play();
  return () => (playing = false);
}

/** The server reads a connection in order, so the first frame after this answer is sure to show the keys sent before it. */
function timeInput(client: LoadClient): void {
  const sentAt = performance.now();
  // A callback, where a promise would let a frame in the same read slip past.
  client.link.socket.emit('latency', {}, () => {
    client.meter.stats.timings.roundTrip.add(performance.now() - sentAt);
    if (client.phase !== 'playing') return;
    client.onNextPacket = () => client.meter.stats.timings.inputToFrame.add(performance.now() - sentAt);
  });
}

/** Holds keys, and plays again whenever a match ends. Returns the function that stops it. */
export function playKeys(
  { client, index, roomId }: Player,
  timeEvery: number,
  { playsAgain = true }: { playsAgain?: boolean } = {},
): () => void {
  const nextKeys = createKeyPresser(index);
  let inputs = index;
  let askedAgain = false;
  function decide(): void {
    if (client.phase !== 'over') askedAgain = false;
    else if (playsAgain && !askedAgain) {
      askedAgain = true;
      void client.ask('room:rematch', { roomId }).then((ok) => (askedAgain &&= ok));
    }
    const keys = nextKeys();
    if (!keys || !client.link.online) return;
    client.link.socket.emit('room:input', { roomId, keys });
    client.meter.stats.counts.inputs++;
    if (++inputs % timeEvery === 0) timeInput(client);
  }
  return onEachDecision(index, decide);
}
