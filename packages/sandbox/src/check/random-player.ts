import { createStream, random, randomItem, type LocalMatch, type Stream } from '@fairground/engine';
import { jsonObjectSchema, KEYS, TICKS_PER_SPARSE_FRAME, type Manifest } from '@fairground/protocol';
import { MAX_PARTS, randomValue } from './random-value.ts';

/** How often a seat changes its keys, or in a real-time game tries an action, for each step. */
const KEY_CHANGE_CHANCE = 0.5;
const ACTION_CHANCE = 0.05;

function valuesIn(value: unknown): (number | string)[] {
  if (typeof value === 'number' || typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(valuesIn) : [];
}

/** Plays every seat of a match at random, from the game's schemas alone. */
export class RandomPlayer {
  /** The rules' reason for the last refusal, and how many there have been in a row. */
  refusals = { count: 0, reason: '' };
  private readonly stream: Stream;

  constructor(
    private readonly played: LocalMatch,
    private readonly manifest: Manifest,
  ) {
    this.stream = createStream(played.match.seed, 'players');
  }

  /** Tries one action, or plays a fifth of a second. */
  step(): void {
    const { played, stream, manifest } = this;
    const seats = Array.from({ length: played.players }, (_, seat) => seat);
    if (!manifest.realtime) return this.tryAction(seats);
    for (const seat of seats.filter(() => random(stream) < KEY_CHANGE_CHANCE)) {
      const keys = KEYS.filter((key) => manifest.keys?.[key] && random(stream) < 0.4);
      played.apply({ type: 'keys', seat, keys });
    }
    if (manifest.schemas.action && random(stream) < ACTION_CHANCE) this.tryAction(seats);
    played.step(TICKS_PER_SPARSE_FRAME);
  }

  private tryAction(seats: number[]): void {
    const { played, stream } = this;
    const { drill = [], schemas } = this.manifest;
    if (played.match.turn() && random(stream) < ACTION_CHANCE) return void played.apply({ type: 'timeout' });
    const due = played.match.toMove()?.filter((seat) => seats.includes(seat)) ?? seats;
    if (due.length === 0) {
      this.refusals = { count: Infinity, reason: 'toMove names no player, and the house has no move' };
      return;
    }
    const seat = randomItem(stream, due);
    const isDrill = drill.length > 0 && random(stream) < 0.5;
    // A move often names something that its player can see, which chance alone would rarely hit.
    const seen =
      this.refusals.count % 2 === 0 ? [] : valuesIn(played.match.privateView(seat) ?? played.snapshot().view);
    const action = jsonObjectSchema
      .catch({})
      .parse(
        isDrill
          ? randomItem(stream, drill)
          : randomValue(schemas.action ?? {}, stream, { parts: MAX_PARTS, seen }),
      );
    const reply = played.apply({ type: 'action', seat, action });
    this.refusals = reply.ok
      ? { count: 0, reason: '' }
      : { count: this.refusals.count + 1, reason: reply.error.message };
  }
}
