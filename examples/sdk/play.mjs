// Plays ten throws against the house: node play.mjs http://localhost:8080
import { Api, Connection, MOVES } from 'fairground/client';

/** The SDK gives a refusal as a value. This script just stops at one. */
function orThrow(reply) {
  if (!reply.ok) throw new Error(reply.error.message);
  return reply;
}

const [url = 'http://localhost:8080', joinCode] = process.argv.slice(2);
const api = new Api(url, undefined, joinCode);
const { token } = orThrow(await api.createPlayer('Cycler', true)).value;
const connection = new Connection({ url, token, joinCode });
const { room } = orThrow(await connection.create('rps', { opponent: 'expert' }));

for (let round = 0; round < 10; round++) {
  orThrow(await room.act({ type: 'throw', move: MOVES[round % MOVES.length] }));
  // An action's snapshot arrives before its answer.
  const { rounds, last } = room.snapshot.view;
  console.log(`Round ${rounds}: ${last.moves.join(' against ')}`);
}

await room.leave();
console.log(`Final score: ${room.snapshot.result.scores.join(' to ')}`);
connection.close();
