// The house counts the ways in which the ships still afloat could lie, and fires where most of them cross.
import { randomBetween, type Stream } from 'fairground/game';
import type { PublicSea } from './schemas.ts';
import { ALL_CELLS, cellsOf, indexOf, SEA_SIZE, SHIP_LENGTHS, type Cell } from './sea.ts';
import { untriedCells } from './shots.ts';

/** How much more a position counts for each hit that it explains, so that a damaged ship is finished first. */
const HIT_WEIGHT = 40;
/** Scores vary by up to this share. Otherwise a player could learn where the house looks last. */
const VARIETY = 0.15;

type Knowledge = 'untried' | 'hit' | 'ruled out';

function knowledgeOf(sea: PublicSea): Knowledge[] {
  const known = ALL_CELLS.map((): Knowledge => 'untried');
  for (const shot of sea.shots) known[indexOf(shot)] = shot.result === 'miss' ? 'ruled out' : 'hit';
  for (const cell of sea.ships.flatMap(cellsOf)) known[indexOf(cell)] = 'ruled out';
  return known;
}

/** A position is given as indexes, and not as a `Ship`, since the sandbox is slow to make hundreds of objects. */
function addPosition(
  scores: number[],
  known: Knowledge[],
  first: number,
  step: number,
  length: number,
): void {
  const end = first + step * length;
  let weight = 1;
  for (let index = first; index < end; index += step) {
    if (known[index] === 'ruled out') return;
    if (known[index] === 'hit') weight *= HIT_WEIGHT;
  }
  for (let index = first; index < end; index += step) scores[index] += weight;
}

function scoreCells(sea: PublicSea): number[] {
  const known = knowledgeOf(sea);
  const scores = ALL_CELLS.map(() => 0);
  const afloat = SHIP_LENGTHS.filter((_, ship) => !sea.ships.some((sunk) => sunk.ship === ship));
  for (const length of afloat) {
    ALL_CELLS.forEach(({ x, y }, index) => {
      if (x + length <= SEA_SIZE) addPosition(scores, known, index, 1, length);
      if (y + length <= SEA_SIZE) addPosition(scores, known, index, SEA_SIZE, length);
    });
  }
  return scores;
}

/** It is given only the public sea, so it cannot cheat. */
export function chooseShot(sea: PublicSea, stream: Stream): Cell {
  const scores = scoreCells(sea);
  const choices = untriedCells(sea.shots).map((cell) => ({
    cell,
    score: scores[indexOf(cell)] * randomBetween(stream, 1, 1 + VARIETY),
  }));
  return choices.reduce((best, choice) => (choice.score > best.score ? choice : best)).cell;
}
