import { followTournament, Tournaments } from '@fairground/client';
import type { ErrorBody, Tournament } from '@fairground/protocol';
import { api } from '../../api/identity.ts';
import { contestHook } from '../../contests/contest-feed.ts';

const useContest = contestHook<Tournament>(followTournament);

/** The tournament routes, called as this tab's player. */
export function tournaments(): Tournaments {
  return new Tournaments(api());
}

export function useTournament(id: string): { tournament?: Tournament; error?: ErrorBody } {
  const { contest, error } = useContest(id);
  return { tournament: contest, error };
}
