import { Match, verifyRecord, type Game, type MatchEvent } from '@fairground/engine';
import { FrameDecoder, FrameEncoder, type RawSnapshot } from '@fairground/protocol';
import { describe, expect, test } from 'vitest';
import { CATALOG, SPECS } from './catalog.ts';
import { GAMES } from './index.ts';
import { readGoldenFiles } from './testing/golden.ts';
import { notPlainJson, sharedObjects } from './testing/json.ts';
import { playMatch, PlayedMatch, type MatchPlan } from './testing/play.ts';
import { expectWithinPrecision } from './testing/precision.ts';
import { rulesFor } from './testing/rules-for.ts';
import { loadSample } from './testing/sample.ts';

const newest = SPECS.map(({ id }) => rulesFor(id));
const samples = await Promise.all(newest.map(({ id }) => loadSample(id)));

function shown(match: Match) {
  return { view: match.view(), stage: match.stage() };
}

function refusedEvents(game: Game, players: number): MatchEvent[] {
  return [
    { type: 'start', players },
    { type: 'action', seat: 0, action: { type: 'win', score: 1000 } },
    { type: 'action', seat: 0, action: {} },
    game.realtime ? { type: 'keys', seat: 99, keys: ['up'] } : { type: 'leave', seat: players },
    { type: 'end', reason: 'finished' },
  ];
}

test('every game has both a spec and rules', () => {
  expect(new Set(GAMES.map(({ id }) => id))).toEqual(new Set(SPECS.map(({ id }) => id)));
});

test.each(GAMES)('the golden records of $id, version $version, still verify', (game) => {
  const records = readGoldenFiles(game.id, `v${game.version}-`);
  expect(records.length, `npm run golden -- ${game.id}`).toBeGreaterThan(0);
  for (const record of records) expect(verifyRecord(record, [game])).toMatchObject({ holds: true, record });
});

const cases = newest.flatMap((game, index) => {
  const sample = samples[index];
  return sample.options.map((options) => [game.id, options, rulesFor(game.id, options), sample] as const);
});

test.each(GAMES)('$id, version $version, has options to try', (game) => {
  expect(cases.map(([, , rules]) => rules)).toContain(game);
});

test.each(newest)('$id starts for one player when it is given no options', (game) => {
  expect(new PlayedMatch(game).match.seating.capacity).toBe(1);
});

test.each(newest.filter(({ realtime }) => !realtime))('$id accepts its drill, twice over', (game) => {
  const { drill = [] } = CATALOG.find(game.id);
  const played = new PlayedMatch(game);
  expect(drill, 'the spec of a turn-based game needs a drill').not.toEqual([]);
  for (const action of [...drill, ...drill])
    if (played.running) expect(played.apply({ type: 'action', seat: 0, action })).toMatchObject({ ok: true });
});

test.each(newest)('$id takes every value in its tournament menus', (game) => {
  const { menus = {}, fixed } = CATALOG.find(game.id).tournaments ?? {};
  const offered = Object.entries(menus).flatMap(([name, [, values]]) =>
    values.map((value) => ({ [name]: value })),
  );
  expect(offered.filter((choice) => !game.parseOptions({ ...choice, ...fixed }).ok)).toEqual([]);
});

test.each(SPECS)('$id says truly which of its rounds are party modes', ({ id }) => {
  for (const { options, party = false } of CATALOG.find(id).rounds ?? [])
    expect(rulesFor(id, options).party).toBe(party);
});

describe.each(cases)('%s with %j', (id, options, game, sample) => {
  const spec = CATALOG.find(id);
  const play = (plan: MatchPlan = {}) => playMatch(game, sample, { options, ...plan });

  test('one seed gives one match, and another seed gives another', () => {
    const record = play();
    expect(record.log.some(({ type }) => type === 'action' || type === 'keys')).toBe(true);
    expect(play()).toEqual(record);
    expect(play({ seed: 'another' }).stateHash).not.toBe(record.stateHash);
  });

  test('saving and restoring after every input gives the same match', () => {
    expect(play({ observe: (played) => played.restore() })).toEqual(play());
  });

  test('the state is plain, finite JSON with no -0', () => {
    play({ observe: ({ state }) => expect(notPlainJson(state)).toEqual([]) });
  });

  test('views and stages pass their schemas unchanged, and share no object with the state', () => {
    let checkedStage: unknown;
    play({
      observe({ match, state }) {
        const before = match.save();
        const { view, stage } = shown(match);
        expect(spec.view.parse(view)).toEqual(view);
        if (stage !== checkedStage) expect(spec.stage.parse((checkedStage = stage))).toEqual(stage);
        expect(sharedObjects([view, stage], state)).toEqual([]);
        expect(match.save()).toBe(before);
      },
    });
  });

  test('a lobby has a valid view, and the fewest players can start', () => {
    const { header, seed, seating } = new PlayedMatch(game, { options }).match;
    const view = new Match(game, header, seed).view();
    expect(spec.view.parse(view)).toEqual(view);
    expect(verifyRecord(play({ players: seating.minPlayers }), [game])).toMatchObject({ holds: true });
  });

  test('views and stages hold no seed or secret', () => {
    play({
      observe({ match, state }) {
        if (match.result) return;
        const text = JSON.stringify(shown(match));
        const secrets = [match.seed, ...sample.secrets(state as never)];
        expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
        if (!sample.disguise) return;
        const checkpoint = JSON.parse(match.save());
        sample.disguise(checkpoint.state as never);
        expect(shown(new Match(game, match.header, match.seed, checkpoint))).toEqual(shown(match));
      },
    });
  });

  test('a refusal changes nothing', () => {
    const played = new PlayedMatch(game, { options });
    const { match } = played;
    const apply = match.apply.bind(match);
    // This also catches the refusals that the sample's own player earns.
    match.apply = (event) => {
      const before = match.save();
      const reply = apply(event);
      if (!reply.ok) expect(match.save()).toBe(before);
      return reply;
    };
    for (let turn = 0; turn < sample.turns && played.running; turn += 10) {
      for (const event of refusedEvents(game, played.players)) expect(played.apply(event).ok).toBe(false);
      played.play(sample.player, 10);
    }
  });

  test('its record verifies, and stops verifying if a score is changed', () => {
    const record = JSON.parse(JSON.stringify(play()));
    expect(verifyRecord(record, GAMES)).toMatchObject({ holds: true, record });
    record.result.scores[0]++;
    expect(verifyRecord(record, GAMES)).toMatchObject({ difference: expect.stringContaining('scores[0]') });
  });

  const { tables } = game;
  if (!tables) return;

  test('its views survive the frame codec, with rows in order of id', () => {
    const [encoder, decoder] = [new FrameEncoder(0, tables), new FrameDecoder()];
    let seq = 0;
    play({
      observe({ match }) {
        const view = match.view();
        const delta = encoder.delta({ roomId: 'room', seq: ++seq, view } as RawSnapshot);
        const decoded = decoder.decode(seq === 1 ? encoder.keyframe('live') : delta.live);
        if (decoded.kind !== 'snapshot') throw new Error(JSON.stringify(decoded));
        expect(view).toMatchObject({ tick: match.tick });
        expectWithinPrecision(spec.view.parse(decoded.snapshot.view), view, tables);
      },
    });
  });
});
