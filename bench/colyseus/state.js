// Asteroids' public view as a Colyseus schema, with the smallest field that holds each value.
import { schema, t } from '@colyseus/schema';
import { DEGREE, HEIGHT, WIDTH } from '../../packages/games/asteroids/rules/field.ts';
import { ASTEROIDS_EVENTS } from '../../packages/games/asteroids/spec.ts';

/** Eight bits would be 4 px a step, where Fairground's frames keep within 0.25 px. */
const place = () => ({
  x: t.quantized({ min: 0, max: WIDTH, mode: 'wrap' }),
  y: t.quantized({ min: 0, max: HEIGHT, mode: 'wrap' }),
});
const body = () => ({ ...place(), vx: t.int16(), vy: t.int16(), radius: t.uint8() });

const Rock = schema(body(), 'Rock');
const Shot = schema({ ...body(), seat: t.int8() }, 'Shot');
const Saucer = schema({ ...body(), small: t.boolean() }, 'Saucer');
const Ship = schema(
  {
    ...body(),
    flying: t.boolean(),
    angle: t.angle(),
    turn: t.int16(),
    thrust: t.boolean(),
    safeUntil: t.uint32(),
    score: t.uint32(),
    lives: t.uint8(),
  },
  'Ship',
);
const Happening = schema({ ...place(), kind: t.uint8(), tick: t.uint32(), value: t.uint16() }, 'Happening');

export const Field = schema(
  {
    playing: t.boolean(),
    tick: t.uint32(),
    wave: t.uint8(),
    ships: t.map(Ship),
    rocks: t.map(Rock),
    saucers: t.map(Saucer),
    shots: t.map(Shot),
    events: t.map(Happening),
  },
  'Field',
);

function copyPlace(to, from) {
  to.x = from.x;
  to.y = from.y;
}

function copyBody(to, from) {
  copyPlace(to, from);
  to.vx = Math.round(from.vx);
  to.vy = Math.round(from.vy);
}

function copyShip(to, from) {
  copyBody(to, from);
  to.flying = from.status === 'flying';
  to.angle = from.angle * DEGREE;
  to.turn = from.turn;
  to.thrust = from.thrust;
  to.safeUntil = from.safeUntil;
  to.score = from.score;
  to.lives = from.lives;
}

const newShip = ({ radius }) => new Ship({ radius });
const newRock = ({ vx, vy, radius }) => new Rock({ vx, vy, radius });
const newShot = ({ vx, vy, radius, seat = -1 }) => new Shot({ vx, vy, radius, seat });
const newSaucer = ({ radius, small }) => new Saucer({ radius, small });
const newHappening = ({ x, y, kind, tick, value = 0 }) =>
  new Happening({ x, y, kind: ASTEROIDS_EVENTS.indexOf(kind), tick, value });

/** What never changes is set once, by `create`. */
function mirror(map, rows, create, update) {
  for (const row of rows) {
    const key = String(row.id);
    let entry = map.get(key);
    if (!entry) map.set(key, (entry = create(row)));
    update?.(entry, row);
  }
  if (map.size === rows.length) return;
  const ids = new Set(rows.map(({ id }) => String(id)));
  for (const key of [...map.keys()]) if (!ids.has(key)) map.delete(key);
}

/** Copies the rules' state straight into the schema, with no view in between. */
export function show(field, game) {
  field.tick = game.tick;
  field.wave = game.wave;
  mirror(field.ships, game.ships, newShip, copyShip);
  mirror(field.rocks, game.rocks, newRock, copyPlace);
  mirror(field.saucers, game.saucers, newSaucer, copyBody);
  mirror(field.shots, game.shots, newShot, copyPlace);
  mirror(field.events, game.events.recent, newHappening);
}

/** A new match uses the same ids for other things. */
export function clear(field) {
  for (const map of [field.rocks, field.saucers, field.shots, field.events]) map.clear();
}
