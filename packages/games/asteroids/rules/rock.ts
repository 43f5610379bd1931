import { emitEvent, random, randomBetween, randomInt, wrap, type Body, type Point } from 'fairground/game';
import { along, CENTRE, FULL_TURN, HEIGHT, pickClear, TICK_SECONDS, wholeVelocity, WIDTH } from './field.ts';
import { restartStream, flyingShips, type AsteroidsState } from './state.ts';
import type { Tuning } from './tuning.ts';

type RockSize = Tuning['rocks']['large'];

const QUARTER_TURN = FULL_TURN / 4;
/** Degrees. A rock that flew along an edge would stay half hidden. */
const LEAST_SLANT = 15;
/** Pixels between a ship and the centre of a rock that enters. */
const ENTRY_CLEARANCE = 200;
/** A scene's rock that is this many times a large one's radius breaks into large ones. */
const GIANT = 1.5;

/** A scene's rocks come in any radius, and count as the nearest size. */
function sizeOf({ large, medium, small }: Tuning['rocks'], radius: number): RockSize {
  if (2 * radius > large.radius + medium.radius) return large;
  return 2 * radius > medium.radius + small.radius ? medium : small;
}

function pieceOf(rocks: Tuning['rocks'], radius: number): RockSize | undefined {
  if (radius > GIANT * rocks.large.radius) return rocks.large;
  const size = sizeOf(rocks, radius);
  if (size === rocks.small) return undefined;
  return size === rocks.large ? rocks.medium : rocks.small;
}

/** Sets a rock drifting into one of the four quarters of the compass. */
export function addRock(
  state: AsteroidsState,
  { x, y }: Point,
  radius: number,
  quarter: number = randomInt(state.luck.rocks, 4),
): void {
  const { luck, tuning } = state;
  const { slowest, fastest } = sizeOf(tuning.rocks, radius);
  const pace = Math.min(tuning.waves.mostPace, 1 + tuning.waves.quickening * (state.wave - 1));
  const heading = quarter * QUARTER_TURN + randomBetween(luck.rocks, LEAST_SLANT, QUARTER_TURN - LEAST_SLANT);
  const velocity = along(heading, pace * randomBetween(luck.rocks, slowest, fastest));
  const { vx, vy } = wholeVelocity(velocity.x, velocity.y);
  // With its keys in the order of `bodySchema`'s, V8 would share that object's shape, and allocate for every move.
  state.rocks.push({ x, y, vx, vy, radius, id: state.nextId++ });
}

/** As `advance`. Most bodies are rocks, and V8 is several times as quick in a loop that sees only one shape of object. */
export function advanceRocks({ rocks }: AsteroidsState): void {
  for (const rock of rocks) {
    rock.x = wrap(rock.x + rock.vx * TICK_SECONDS, WIDTH);
    rock.y = wrap(rock.y + rock.vy * TICK_SECONDS, HEIGHT);
  }
}

/** Gives the points that the rock was worth. */
export function breakRock(state: AsteroidsState, rock: Body): number {
  const { rocks } = state.tuning;
  state.rocks = state.rocks.filter((other) => other !== rock);
  emitEvent(state.events, state.tick, 'rock', rock, { value: rock.radius });
  const piece = pieceOf(rocks, rock.radius);
  if (piece) {
    // The pieces take different quarters, so that they are seen to part.
    const quarter = randomInt(state.luck.rocks, 4);
    addRock(state, rock, piece.radius, quarter);
    addRock(state, rock, piece.radius, quarter + 1 + randomInt(state.luck.rocks, 3));
  }
  return sizeOf(rocks, rock.radius).points;
}

export function addWaveRocks(state: AsteroidsState): void {
  const { luck, tuning } = state;
  const count = tuning.waves.rocks[Math.min(state.wave, tuning.waves.rocks.length) - 1] ?? 0;
  const onEdge = (): Point =>
    random(luck.rocks) < 0.5
      ? { x: randomInt(luck.rocks, WIDTH), y: 0 }
      : { x: 0, y: randomInt(luck.rocks, HEIGHT) };
  for (let added = 0; added < count; added++) {
    restartStream(state, 'rocks', `${state.wave}:${added}:place`);
    const place = pickClear(onEdge, flyingShips(state), ENTRY_CLEARANCE);
    restartStream(state, 'rocks', `${state.wave}:${added}:course`);
    addRock(state, place, tuning.rocks.large.radius);
  }
}

/** Brings the next wave, a short rest after the last rock and saucer have gone. */
export function sendWave(state: AsteroidsState): void {
  if (state.rocks.length > 0 || state.saucers.length > 0) return;
  state.nextWaveAt ??= state.tick + state.tuning.waves.restTicks;
  if (state.tick < state.nextWaveAt) return;
  state.nextWaveAt = null;
  state.wave++;
  state.waveAt = state.tick;
  addWaveRocks(state);
  emitEvent(state.events, state.tick, 'wave', CENTRE, { value: state.wave });
}
