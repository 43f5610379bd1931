// Goes for the best prize, and for a cheaper one while it is losing.
// Ideas: work out what each number wins on average, less its cost.
// Does being careful pay? Luck is large here, so test with --matches 500.
import { createInterface } from 'node:readline';

const GUESSES = 20; // only this many count for the score
const CAREFUL_BELOW = -25; // dollars

function choose(view) {
  if (view.guesses >= GUESSES) return { type: 'exit' };
  const number = view.score < CAREFUL_BELOW ? 3 : 5;
  return { type: 'guess', number };
}

for await (const line of createInterface({ input: process.stdin })) {
  const snapshot = JSON.parse(line);
  console.log(JSON.stringify(choose(snapshot.view)));
}
