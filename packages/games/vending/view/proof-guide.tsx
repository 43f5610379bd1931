import type { ReactNode } from 'react';

/** Its part of the `/proofs` page. */
export default function ProofGuide(): ReactNode {
  return (
    <>
      <p>
        The machine shows <code>SHA-256(seed)</code> before your first guess. Each draw comes from that seed
        and from a client seed that you may change, so the server cannot pick a seed that is bad for you.
      </p>
      <code>
        u = first 4 bytes, big-endian, of HMAC-SHA256(seed, clientSeed:nonce:0)
        <br />
        draw = floor(u / 2^32 × 5) + 1
      </code>
      <p>
        The nonce counts your guesses from 0. The seed is shown when the match ends, and only then can the
        draws be checked.
      </p>
    </>
  );
}
