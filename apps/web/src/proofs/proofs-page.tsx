import type { ReactNode } from 'react';
import styles from './proofs-page.module.css';

export default function ProofsPage(): ReactNode {
  return (
    <article className={`stack ${styles.page}`}>
      <title>How the proofs work · Fairground</title>
      <h1 className="page-title">How the proofs work</h1>
      <p>
        The server runs every game, so why trust it? Before you play, it shows a <b>commitment</b>: a SHA-256
        fingerprint of a secret. Afterwards it shows the secret. Your browser takes the fingerprint again, and
        tells you whether the two match. A secret that was changed in between would not.
      </p>
      <section className="panel stack">
        <h2>Rock, paper, scissors</h2>
        <p>
          The house picks its move before you throw, and shows <code>SHA-256(move:salt)</code>. The salt is a
          long random number, so you cannot find the move by trying all three. After your throw you get the
          move and the salt. To check one yourself:
        </p>
        <code className={styles.command}>printf %s rock:THE_SALT | sha256sum</code>
      </section>
      <section className="panel stack">
        <h2>The vending machine</h2>
        <p>
          The machine shows <code>SHA-256(seed)</code> before your first guess. Each draw comes from that seed
          and from a client seed that you may change, so the server cannot pick a seed that is bad for you.
        </p>
        <code className={styles.command}>
          u = first 4 bytes, big-endian, of HMAC-SHA256(seed, clientSeed:nonce:0)
          <br />
          draw = floor(u / 2^32 × 5) + 1
        </code>
        <p>
          The nonce counts your guesses from 0. The seed is shown when the match ends, and only then can the
          draws be checked.
        </p>
      </section>
      <section className="panel stack">
        <h2>Whole matches</h2>
        <p>
          Every finished match has a record to download. <code>fairground verify FILE</code> plays it again,
          offline, and checks its seed, its commitments and its result.
        </p>
      </section>
      <section className="panel stack">
        <h2>What they cannot show</h2>
        <ul>
          <li>A server can abandon a match that it is losing, and never show the secret.</li>
          <li>
            A commitment that your browser never saw proves nothing to you. The page says “Not checked”.
          </li>
          <li>A sealed move need not be a random one. The expert studies your earlier throws.</li>
          <li>A duel has no commitments. You trust the server to keep each throw hidden.</li>
          <li>A record that verifies is consistent. That does not show who played it.</li>
          <li>This page comes from the same server. If you doubt the server, check with your own tools.</li>
        </ul>
      </section>
    </article>
  );
}
