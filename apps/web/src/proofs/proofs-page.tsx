import type { ReactNode } from 'react';
import { gameViews } from '../api/catalog.ts';
import styles from './proofs-page.module.css';

export default function ProofsPage(): ReactNode {
  const guides = gameViews().flatMap(({ proofs }) => proofs ?? []);
  return (
    <article className={`stack ${styles.page}`}>
      <title>How the proofs work · Fairground</title>
      <h1 className="page-title">How the proofs work</h1>
      <p>
        The server runs every game, so why trust it? Before you play, it shows a <b>commitment</b>: a SHA-256
        fingerprint of a secret. Afterwards it shows the secret. Your browser takes the fingerprint again, and
        tells you whether the two match. A secret that was changed in between would not.
      </p>
      {guides.map(({ title, Explanation }) => (
        <section key={title} className="panel stack">
          <h2>{title}</h2>
          <Explanation />
        </section>
      ))}
      <section className="panel stack">
        <h2>Whole matches</h2>
        <p>
          Every finished match has a record to download. <code>fairground verify FILE</code> plays it again,
          offline, and checks its seed, its commitments and its result.
        </p>
      </section>
      <section className="panel stack">
        <h2>What they cannot show</h2>
        <ul className="bullets">
          <li>A server can abandon a match that it is losing, and never show the secret.</li>
          <li>
            A commitment that your browser never saw proves nothing to you. The page says “Not checked”.
          </li>
          {guides.flatMap(({ limits = [] }) => limits.map((limit) => <li key={limit}>{limit}</li>))}
          <li>A record that verifies is consistent. That does not show who played it.</li>
          <li>This page comes from the same server. If you doubt the server, check with your own tools.</li>
        </ul>
      </section>
    </article>
  );
}
