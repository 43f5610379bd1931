/** Two seeds, counted from 0. One that nobody has is a bye. */
type Pair = [number, number];

/** The circle method: the last seed stays put, and the others turn around it. */
export function roundRobin(entrants: number): Pair[][] {
  const size = entrants + (entrants % 2);
  const circle = size - 1;
  return Array.from({ length: circle }, (_, round) =>
    Array.from({ length: size / 2 }, (_, step): Pair => [
      (round + step) % circle,
      step === 0 ? circle : (round - step + circle) % circle,
    ]),
  );
}

/** A knockout's first round, top to bottom. The best seeds get the byes, and meet each other as late as can be. */
export function bracket(entrants: number): Pair[] {
  let pairs: Pair[] = [[0, 1]];
  for (let size = 4; size < 2 * entrants; size *= 2)
    pairs = pairs.flat().map((seed) => [seed, size - 1 - seed]);
  return pairs;
}
