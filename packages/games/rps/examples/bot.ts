import { createInterface } from 'node:readline';

// Each move beats the one before it.
const moves: string[] = ['rock', 'paper', 'scissors'];

for await (const line of createInterface({ input: process.stdin })) {
  // "start" in a new match, then their last move
  const theirs: number = moves.indexOf(line);
  // Bet that they play it again.
  const mine = theirs < 0 ? Math.floor(Math.random() * 3) : (theirs + 1) % 3;
  console.log(moves[mine]);
}
