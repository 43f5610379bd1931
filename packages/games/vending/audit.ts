import { expectedDraw } from './draw.ts';
import { hashText } from 'fairground/game';
import type { Draw } from './spec.ts';

/** What one client saw and sent during one match. Both maps are by nonce. */
export interface Evidence {
  matchId: string;
  name: string;
  /** As first shown. */
  seedHash: string;
  guesses: number;
  seen: Map<number, Draw>;
  sent: Map<number, Pick<Draw, 'guess' | 'clientSeed'>>;
}

export interface DrawAudit {
  matchId: string;
  name: string;
  seedHash: string;
  /** Undefined if the server never revealed it. */
  seed: string | undefined;
  verdict: 'holds' | 'fails' | 'unchecked';
  /** The verdict in a sentence or two. */
  text: string;
}

function findFault({ seedHash, seen, sent }: Evidence, seed: string | undefined): string | undefined {
  for (const [nonce, { guess, clientSeed }] of sent) {
    const shown = seen.get(nonce);
    if (!shown) return `Guess ${nonce + 1} was accepted, but its draw was never shown.`;
    if (shown.guess !== guess)
      return `Guess ${nonce + 1} was sent as ${guess}, but played as ${shown.guess}.`;
    if (shown.clientSeed !== clientSeed) return `Guess ${nonce + 1} was played with another client seed.`;
  }
  if (seed === undefined) return undefined;
  if (hashText(seed) !== seedHash) return 'The revealed seed does not match the hash that was shown first.';
  for (const { drawn, clientSeed, nonce } of seen.values()) {
    const expected = expectedDraw(seed, clientSeed, nonce);
    if (drawn !== expected) return `Guess ${nonce + 1} drew ${drawn}, but the seed gives ${expected}.`;
  }
  return undefined;
}

function describeSuccess({ seen, guesses }: Evidence): string {
  const seedHolds = 'The seed matches the hash that was shown first';
  if (guesses === 0) return `${seedHolds}. There were no draws.`;
  if (seen.size < guesses)
    return `${seedHolds}, and gives every draw that was seen here: ${seen.size} of ${guesses}.`;
  return `${seedHolds}, and gives ${guesses === 1 ? 'the one draw' : `all ${guesses} draws`}.`;
}

/** Checks the seed against its hash, each draw against the seed, and each guess against what was sent. */
export function auditDraws(evidence: Evidence, seed: string | undefined): DrawAudit {
  const match = { matchId: evidence.matchId, name: evidence.name, seedHash: evidence.seedHash, seed };
  const fault = findFault(evidence, seed);
  if (fault) return { ...match, verdict: 'fails', text: `${fault} Do not trust this server.` };
  if (seed === undefined)
    return { ...match, verdict: 'unchecked', text: 'The server has not revealed the seed of this match.' };
  return { ...match, verdict: 'holds', text: describeSuccess(evidence) };
}
