import { keyedHash } from '@fairground/protocol';
import { z } from 'zod';

const WORD_BYTES = 4;
const WORDS_PER_BLOCK = 8;
const WORD_RANGE = 0x1_0000_0000;

/**
 * A cryptographic counter stream, as plain state. Block n is HMAC-SHA256(seed, `purpose:n`), so the numbers that
 * one stream reveals predict neither its next nor another stream's.
 */
export const streamSchema = z.object({ seed: z.string(), purpose: z.string(), drawn: z.int() });
export type Stream = z.infer<typeof streamSchema>;

export function createStream(seed: string, purpose: string): Stream {
  return { seed, purpose, drawn: 0 };
}

/** One hash yields eight words. Kept beside the state, which holds only the counter. */
const blocks = new WeakMap<Stream, { index: number; words: DataView }>();

function nextWord(stream: Stream): number {
  const index = Math.floor(stream.drawn / WORDS_PER_BLOCK);
  let block = blocks.get(stream);
  if (block?.index !== index) {
    const bytes = keyedHash(stream.seed, `${stream.purpose}:${index}`);
    block = { index, words: new DataView(bytes.buffer, bytes.byteOffset) };
    blocks.set(stream, block);
  }
  return block.words.getUint32((stream.drawn++ % WORDS_PER_BLOCK) * WORD_BYTES);
}

/** From 0 up to, but not including, 1. */
export function random(stream: Stream): number {
  return nextWord(stream) / WORD_RANGE;
}

export function randomBetween(stream: Stream, low: number, high: number): number {
  return low + random(stream) * (high - low);
}

/** From 0 to `count - 1`. */
export function randomInt(stream: Stream, count: number): number {
  return Math.floor(random(stream) * count);
}

export function randomItem<Item>(stream: Stream, items: readonly Item[]): Item {
  const item = items[randomInt(stream, items.length)];
  if (item === undefined) throw new RangeError('randomItem was given an empty list');
  return item;
}

/** A copy of the list, in a random order. */
export function shuffle<Item>(stream: Stream, items: readonly Item[]): Item[] {
  const left = [...items];
  return items.flatMap(() => left.splice(randomInt(stream, left.length), 1));
}

/** 32 bits a word. */
export function randomHex(stream: Stream, words: number): string {
  return Array.from({ length: words }, () =>
    nextWord(stream)
      .toString(16)
      .padStart(2 * WORD_BYTES, '0'),
  ).join('');
}
