import { hasEnded, type Challenge, type Reply, type Tournament } from '@fairground/protocol';
import { Banner, ButtonLink } from '@fairground/view';
import type { ReactNode } from 'react';
import { HAND_IN, TOURNAMENT_MATCH } from './matches.tsx';

export type Found<Contest> = Reply<{ value: Contest }>;

interface ContestBannerProps {
  kind: 'tournament' | 'challenge';
  contest: { id: string; title: string };
  /** Follows the title. */
  text: string;
}

function ContestBanner({ kind, contest: { id, title }, text }: ContestBannerProps): ReactNode {
  return (
    <Banner
      text={
        <>
          <b>
            <bdi>{title}</bdi>
          </b>{' '}
          {text}
        </>
      }
    >
      <ButtonLink to={`/${kind}s/${id}`}>See the {kind}</ButtonLink>
    </Banner>
  );
}

function NotFound({ message }: { message: string }): ReactNode {
  return <Banner text={`${message} The command below is for a practice match.`} />;
}

function describeEntry(tournament: Tournament, isPractice: boolean): string {
  if (tournament.players !== 'bots') return 'is for people, so no bot can enter it.';
  if (hasEnded(tournament)) return 'is over.';
  if (isPractice)
    return `takes bots, but the command in step 3 is for a practice match. Choose “${TOURNAMENT_MATCH}” there to enter.`;
  if (tournament.status === 'open') return 'is open. The command in step 3 enters your bot.';
  return 'has begun. The command in step 3 brings back a bot that has entered it.';
}

export function TournamentBanner({
  found,
  isPractice,
}: {
  found: Found<Tournament>;
  isPractice: boolean;
}): ReactNode {
  if (!found.ok) return <NotFound message={found.error.message} />;
  return (
    <ContestBanner kind="tournament" contest={found.value} text={describeEntry(found.value, isPractice)} />
  );
}

function describeHandIn(challenge: Challenge): string {
  if (hasEnded(challenge)) return 'is over, but you can still practise.';
  if (Date.parse(challenge.closesAt) < Date.now())
    return 'is past its deadline. You can practise, but hand in only if you were given longer.';
  return `is open. Practise as often as you like, and then choose “${HAND_IN}” in step 3.`;
}

export function ChallengeBanner({ found }: { found: Found<Challenge> }): ReactNode {
  if (!found.ok) return <NotFound message={found.error.message} />;
  return <ContestBanner kind="challenge" contest={found.value} text={describeHandIn(found.value)} />;
}
