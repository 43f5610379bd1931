// Counts what the other throws after each move, and beats the likeliest.
// Ideas: some opponents react to YOUR last move, so count what follows that too.
// Let old throws count for less. If you keep losing, change your plan.
import { createInterface } from 'node:readline';

const MOVES: string[] = ['rock', 'paper', 'scissors']; // each beats the one before it

let counts: number[][] = MOVES.map(() => [0, 0, 0]); // counts[a][b]: how often they threw b after a
let before = -1;

// A line is "start" in a new match, then their last move, or "none".
for await (const line of createInterface({ input: process.stdin })) {
  if (line === 'start') counts = MOVES.map(() => [0, 0, 0]);
  const last: number = MOVES.indexOf(line);
  if (last < 0) {
    before = -1;
    console.log('rock');
    continue;
  }

  if (before >= 0) counts[before][last]++;
  before = last;

  let guess = last; // with nothing to go on, bet that they throw it again
  for (let move = 0; move < 3; move++) {
    if (counts[last][move] > counts[last][guess]) guess = move;
  }
  console.log(MOVES[(guess + 1) % 3]);
}
