// What the model test remembers of all that players were shown, and what must be true of the arcade after any step.
import { verifyRecord } from '@fairground/engine';
import { GAMES } from '@fairground/games';
import { expect } from 'vitest';
import { openModelArcade } from './model-arcade.ts';

/** All of a snapshot that a restart must keep. A running real-time match may lose the ticks since its last write. */
function lasting(snapshot, isMoving) {
  const { roomId, matchId, lobby, options, creatorId, spectating, counts, rated, privateReplay } = snapshot;
  const people = (seats) => seats.map(({ name, playerId, ready, left }) => ({ name, playerId, ready, left }));
  return {
    ...{ roomId, matchId, lobby, options, creatorId, spectating, counts, rated, privateReplay },
    seats: people(snapshot.seats),
    queue: people(snapshot.queue),
    result: snapshot.result,
    pausedBy: ['player', 'organiser'].find((reason) => reason === snapshot.pausedBy),
    ...(!isMoving && { view: snapshot.view, stage: snapshot.stage }),
  };
}

export async function openModel(names) {
  /** By id, for each match that has begun: its first and last snapshots, and whether any play was in private. */
  const matches = new Map();
  const verified = new Set();
  const decided = new Map();
  const leaks = [];

  function note(snapshot, player) {
    const { matchId, lobby, result, spectating, seats, queue } = snapshot;
    const isMember = [...seats, ...queue].some(({ playerId }) => playerId === player?.id);
    if (!spectating && player === undefined && !isMember) leaks.push(snapshot);
    // A match can end without beginning, as when nobody comes.
    if (lobby || (result && !matches.has(matchId))) return;
    const match = matches.get(matchId) ?? { first: snapshot, wasPrivate: false };
    if (match.last?.result)
      expect(result ?? match.last.result, 'a result never changes').toEqual(match.last.result);
    else Object.assign(match, { last: snapshot, wasPrivate: match.wasPrivate || (!spectating && !result) });
    matches.set(matchId, match);
  }

  const arcade = await openModelArcade(note);
  const players = [];
  for (const name of names) players.push(await arcade.signUp(name));
  const tournaments = [];

  async function checkRooms() {
    const live = await arcade.live();
    for (const snapshot of live) note(snapshot, players[0]);
    const moving = live
      .filter(({ phase, view }) => phase === 'playing' && 'tick' in view)
      .map(({ roomId }) => roomId);
    const byRoom = (snapshots) =>
      Object.fromEntries(snapshots.map((each) => [each.roomId, lasting(each, moving.includes(each.roomId))]));
    expect(byRoom(await arcade.restored()), 'a restored room equals the live one').toEqual(byRoom(live));
    const listed = live.filter(({ visibility, spectating }) => visibility === 'public' && spectating);
    expect(arcade.hall(), 'the hall').toEqual(listed.map(({ roomId }) => roomId));
    return live;
  }

  async function checkPrivacy() {
    expect(leaks, 'snapshots that a stranger got with spectating off').toEqual([]);
    const highlights = await arcade.highlights();
    for (const { id, watchable } of await arcade.matches()) {
      const { wasPrivate, first } = matches.get(id) ?? {};
      if (wasPrivate) expect(watchable, 'what was played in private stays private').toBe(0);
      if (wasPrivate || first?.visibility === 'unlisted') expect(highlights).not.toContain(id);
    }
  }

  async function checkRecords() {
    for (const { id, ended_at } of await arcade.matches()) {
      const shown = matches.get(id)?.last.result;
      if (shown) expect(ended_at, 'a result is stored before it is shown').not.toBeNull();
      if (ended_at === null || verified.has(id)) continue;
      const record = await arcade.record(id);
      expect(verifyRecord(record, GAMES)).toMatchObject({ holds: true });
      if (shown) expect(record.result).toEqual(shown);
      if (matches.has(id)) matches.get(id).result = record.result;
      verified.add(id);
    }
  }

  async function checkResults() {
    const ended = [...matches].filter(([, { result }]) => result);
    const ratings = await arcade.ratings();
    for (const { id } of players) {
      const history = await arcade.history(id);
      const due = ended.filter(([, { first, wasPrivate, result }]) => {
        const people = first.seats.filter(({ kind }) => kind !== 'house');
        const counts = first.counts && (people.length > 1 || !wasPrivate) && result.reason !== 'cancelled';
        return counts && people.some(({ playerId }) => playerId === id);
      });
      const seen = history.filter(({ matchId }) => matches.has(matchId));
      expect(seen.map(({ matchId }) => matchId).sort(), 'history').toEqual(
        due.map(([matchId]) => matchId).sort(),
      );

      for (const best of await arcade.bests(id)) {
        const { result, seat } = history.find(({ matchId }) => matchId === best.matchId);
        if (best.game === 'disks')
          expect(best.score, 'a best is a score that was played').toBe(result.scores[seat]);
      }
      const rated = history.filter(({ ratingChange }) => ratingChange);
      const count = (isSo) => rated.filter(({ result, seat }) => isSo(result.winner, seat)).length;
      const gained = rated.reduce(
        (sum, { ratingChange }) => sum + ratingChange.after - ratingChange.before,
        0,
      );
      const { score = 1500, rating = { wins: 0, draws: 0, losses: 0 } } =
        ratings.find(({ playerId }) => playerId === id) ?? {};
      expect({ score, ...rating }, 'a rating is the sum of its duels').toMatchObject({
        score: 1500 + gained,
        wins: count((winner, seat) => winner === seat),
        draws: count((winner) => winner === null),
        losses: count((winner, seat) => winner === 1 - seat),
      });
    }
    for (const [id, match] of ended.filter(([, { isChecked }]) => !isChecked)) {
      const { first, last, result } = match;
      const changes = (await arcade.ratingChanges(id)).length;
      const isOpen = first.visibility === 'public' && first.spectating;
      if (first.game !== 'vending')
        expect(first.counts, 'a match counts if it begins in public').toBe(isOpen);
      if (!first.tournament)
        expect(first.rated).toBe(isOpen && first.options.opponent === 'player' && first.options.wins > 1);
      if (!first.rated) expect(changes, 'a duel that began unrated').toBe(0);
      // An organiser's removal unrates a tournament's duel, and so do two forfeits.
      const wasPlayed =
        ['finished', 'left'].includes(result.reason) && (last.view.scores ?? []).some(Boolean);
      if (first.rated && wasPlayed && (!first.tournament || result.reason === 'finished'))
        expect(changes, 'a duel that began rated').toBe(2);
      match.isChecked = true;
    }
  }

  async function checkTournament(id) {
    const { rounds, entrants, winners, status } = await arcade.tournament(id);
    const played = new Set();
    for (const { number, pairings } of rounds) {
      for (const { slot, outcome, winner, players: sides, matchId, scores, forfeited } of pairings) {
        const key = `${id} ${number} ${slot}`;
        if (decided.has(key))
          expect({ outcome, winner, forfeited }, 'a pairing is decided once').toEqual(decided.get(key));
        else if (outcome) decided.set(key, { outcome, winner, forfeited });
        const result = matches.get(matchId)?.result;
        if (outcome === 'played') expect(scores).toEqual(result.scores);
        if (outcome === 'played' && sides.length > 1) expect(winner).toBe(sides[result.winner]);
        if (matches.has(matchId)) for (const side of sides) played.add(side);
      }
    }
    for (const entrant of entrants) {
      if (played.has(entrant.playerId)) expect(entrant.seated, 'one who played took a seat').toBe(true);
      if (status === 'finished' && !entrant.seated) expect(entrant.rank, 'no rank without a seat').toBeNull();
      if (winners.includes(entrant.playerId)) expect(entrant).toMatchObject({ rank: 1, seated: true });
    }
  }

  return {
    arcade,
    players,
    tournaments,
    matches,
    /** Gives a snapshot of each open room. */
    async check() {
      await arcade.settle();
      const live = await checkRooms();
      await checkPrivacy();
      await checkRecords();
      await checkResults();
      for (const { id } of tournaments) await checkTournament(id);
      expect(arcade.errors, 'errors in the log').toEqual([]);
      return live;
    },
  };
}
