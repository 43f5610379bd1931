import type { ReactNode } from 'react';

/** Its part of the `/proofs` page. */
export default function ProofGuide(): ReactNode {
  return (
    <>
      <p>
        The house picks its move before you throw, and shows <code>SHA-256(move:salt)</code>. The salt is a
        long random number, so you cannot find the move by trying all three. After your throw you get the move
        and the salt. To check one yourself:
      </p>
      <code>printf %s rock:THE_SALT | sha256sum</code>
    </>
  );
}
