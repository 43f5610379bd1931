import { Api } from '@fairground/sdk';
import { LIMITS } from '@fairground/protocol';
import { placeInFlight, type Scene } from '@fairground/games/asteroids/scene/index.ts';
import { expect, test } from 'vitest';
import { SCENE } from '../../../packages/games/asteroids/testing/sample.ts';
import { arcadeForFile, arcadeForTest, getJson } from '../../support/arcades.ts';
import { signUp } from '../../support/wire-client.ts';

const arcade = await arcadeForFile();
const { token } = await signUp(arcade.url, 'Ann');
const api = new Api(arcade.url, token);
const scene: Scene = { author: `<img src=x> & "李"`, ...SCENE };

async function store(body: unknown, url = arcade.url, bearer = token) {
  const response = await fetch(`${url}api/v1/scenes`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${bearer}` },
    body: JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

test('a scene is stored once however it is spelled, and read back clean', async () => {
  const { status, id } = await store(scene);
  expect(status).toBe(201);
  expect(await store({ ...scene, score: '29,900', ship: { ...scene.ship, color: 3 } })).toEqual({
    status,
    id,
  });
  expect(await api.scene(id.toUpperCase())).toEqual({
    ok: true,
    value: { id, year: expect.any(Number), scene },
  });
});

test('its picture can run and load nothing, and has the author as text', async () => {
  const address = `${arcade.url}api/v1/scenes/${(await store(scene)).id}/image.svg`;
  const response = await fetch(address);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'image/svg+xml; charset=utf-8',
    'content-security-policy': "default-src 'none'; sandbox",
    'x-content-type-options': 'nosniff',
  });
  const still = await response.text();
  expect(still).toMatch(/^<\?xml.*&lt;img src=x&gt; &amp; &quot;李&quot;<\/text>/s);
  expect(still).not.toContain('<animateMotion');
  const moving = await (await fetch(`${address}?look=Painted&animate=true`)).text();
  expect(moving.match(/<animateMotion/g)).toHaveLength(2);
  expect(await getJson(`${address}?look=oil`)).toMatchObject({
    error: { message: 'look: must be one of: vector, painted' },
  });
});

test('a refusal has a code, and names the field and its range', async () => {
  expect(await store({ ...scene, asteroids: [{ x: 1000, y: 300, size: 50 }] })).toEqual({
    status: 400,
    error: {
      code: 'invalid_request',
      message: 'asteroids.0.x: must be a whole number from 50 to 974 for an asteroid of size 50',
    },
  });
  expect(await store(scene, arcade.url, 'unknown')).toMatchObject({ status: 401 });
  for (const path of ['nothing', 'nothing/image.svg']) {
    expect(await getJson(`${arcade.url}api/v1/scenes/${path}`)).toMatchObject({
      error: { code: 'scene_not_found' },
    });
  }
});

test('random scenes differ, and can be stored', async () => {
  const [first, second] = [await api.randomScene('Bo'), await api.randomScene('Bo')];
  expect(first).not.toEqual(second);
  expect(first.ok && (await store(first.value))).toMatchObject({ status: 201 });
});

test('each alien flies from its place to both sides at 125 px/s, and stays wholly on the screen', async () => {
  const aliens = [30, 500, 994].flatMap((x) => [30, 738].map((y) => ({ x, y, color: 'red' as const })));
  const reply = await api.animateScene({ ...scene, aliens });
  const flights = reply.ok ? reply.value.flights : [];
  expect(flights.map((flight) => ({ ...placeInFlight(flight, 0), color: 'red' }))).toEqual(aliens);
  for (const flight of flights) {
    const [from, to] = [placeInFlight(flight, 0), placeInFlight(flight, 0.1)];
    expect(Math.hypot(to.x - from.x, to.y - from.y)).toBeCloseTo(12.5, 1);
    const columns = flight.points.map(({ x }) => x);
    expect([Math.min(...columns), Math.max(...columns)]).toEqual([30, 994]);
    expect(flight.points.filter(({ y }) => y < 30 || y > 738)).toEqual([]);
  }
});

test('storing is rate limited, and what was stored outlives a crash', async () => {
  const own = await arcadeForTest();
  const { token: bearer } = await signUp(own.url, 'Cy');
  const { id } = await store(scene, own.url, bearer);
  for (let sent = 1; sent < LIMITS.newScenesPerMinute; sent++) await store({}, own.url, bearer);
  expect(await store(scene, own.url, bearer)).toMatchObject({ status: 429, error: { code: 'rate_limited' } });
  await own.kill();
  await own.restart();
  expect(await getJson(`${own.url}api/v1/scenes/${id}`)).toMatchObject({ scene });
});
