import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';

const MEGABYTE = 1_000_000;
/** What an idle server takes: of the machine's memory, and of its heap's limit. */
const IDLE = { resident: 140 * MEGABYTE, heap: 90 * MEGABYTE };
/** Garbage that has yet to be collected takes the rest. */
const LIVE_SHARE = 0.7;
/** However little there is, a few people can play. */
const LEAST_BYTES = 32 * MEGABYTE;
/** An open connection, with its Socket.IO session and its buffers. */
const CONNECTION_BYTES = 16_000;

/** The bytes that each kind of work may hold. */
export interface MemoryBudgets {
  rooms: number;
  connections: number;
  /** Replies and messages that their readers have yet to take. */
  unsent: number;
}

/** The lower of the machine's memory and its container's limit, and the limit of the JavaScript heap. */
function readMemoryLimits(): { system: number; heap: number } {
  return {
    system: Math.min(totalmem(), process.constrainedMemory() || Infinity),
    heap: getHeapStatistics().heap_size_limit,
  };
}

export function memoryBudgets({ system, heap } = readMemoryLimits()): MemoryBudgets {
  const free = Math.max(LEAST_BYTES, Math.min(LIVE_SHARE * (system - IDLE.resident), heap - IDLE.heap));
  return { rooms: 0.6 * free, connections: 0.25 * free, unsent: Math.min(0.15 * free, 64 * MEGABYTE) };
}

/** How many connections may be open, on all ports together. */
export function connectionCapacity({ connections }: MemoryBudgets): number {
  return Math.floor(connections / CONNECTION_BYTES);
}
