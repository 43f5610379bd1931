import { Challenges, Tournaments } from '@fairground/client';
import { Loading, useReply } from '@fairground/view';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { api } from '../api/identity.ts';
import styles from './bots-page.module.css';
import { Steps } from './steps.tsx';

function ForTournament({ id }: { id: string }): ReactNode {
  const found = useReply(id, () => new Tournaments(api()).get(id));
  return found ? <Steps foundTournament={found} /> : <Loading />;
}

function ForChallenge({ id }: { id: string }): ReactNode {
  const found = useReply(id, () => new Challenges(api()).get(id));
  return found ? <Steps foundChallenge={found} /> : <Loading />;
}

function StepsForAddress(): ReactNode {
  const [query] = useSearchParams();
  const [challenge, tournament] = [query.get('challenge')?.trim(), query.get('tournament')?.trim()];
  if (challenge) return <ForChallenge key={challenge} id={challenge} />;
  return tournament ? <ForTournament key={tournament} id={tournament} /> : <Steps />;
}

export default function BotsPage(): ReactNode {
  return (
    <article className={`stack ${styles.page}`}>
      <title>Write a bot · Fairground</title>
      <h1 className="page-title">Write a bot</h1>
      <p className="soft">
        A bot is a small program, in any language, that plays for you from your own computer.
      </p>
      <StepsForAddress />
    </article>
  );
}
