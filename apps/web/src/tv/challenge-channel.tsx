import { ordinal } from '@fairground/view';
import { useState, type ReactNode } from 'react';
import { api } from '../api/identity.ts';
import { challenges } from '../challenges/challenges.ts';
import { Invitation } from './invitation.tsx';
import { Playlist } from './playlist.ts';
import { ReplayLoop } from './replay-loop.tsx';
import styles from './tv-page.module.css';

/** Goes round the best match of each of a challenge's leaders. */
export function ChallengeChannel({ id }: { id: string }): ReactNode {
  const [playlist] = useState(
    () =>
      new Playlist(api(), async () => {
        const reply = await challenges().get(id);
        const entrants = reply.ok ? reply.value.entrants : [];
        return entrants.flatMap(({ bestMatchId: matchId, name, rank }) =>
          matchId ? { matchId, caption: `${ordinal(rank)}: ${name}` } : [],
        );
      }),
  );
  const idle = (
    <section className={styles.idle}>
      <h2>No runs to show yet</h2>
      <p>A challenge’s best runs come here once its deadline has passed.</p>
    </section>
  );
  return (
    <>
      <ReplayLoop playlist={playlist} idle={idle} />
      <Invitation path={`challenges/${encodeURIComponent(id)}`} heading="Scan for the marks" />
    </>
  );
}
